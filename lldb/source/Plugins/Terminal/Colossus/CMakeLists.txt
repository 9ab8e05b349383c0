add_colossus_plugin(lldbColossusSafeText
  SafeText.cpp

  LINK_LIBS
    IPUAccess
    lldbCore
    lldbHost
  )

# LLDB has no kind of plugin for this, so patches call it.
set(callers lldbCore lldbPluginObjectFileELF lldbPluginSymbolFileDWARF)
foreach(caller ${callers})
  target_link_libraries(${caller} PRIVATE lldbColossusSafeText)
endforeach()
set_source_files_properties(
  ${UPSTREAM}/lldb/source/Core/Debugger.cpp
  ${UPSTREAM}/lldb/source/Plugins/ObjectFile/ELF/ObjectFileELF.cpp
  ${UPSTREAM}/lldb/source/Plugins/SymbolFile/DWARF/DWARFFormValue.cpp
  TARGET_DIRECTORY ${callers}
  PROPERTIES INCLUDE_DIRECTORIES ${COLOSSUS_LLDB_SOURCE})
