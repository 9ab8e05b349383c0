add_colossus_plugin(lldbColossusTerminal
  CommandScope.cpp
  SafeText.cpp

  LINK_LIBS
    lldbCore
    lldbHost
    lldbPluginPlatformColossus
    lldbPluginProcessColossus
  )

# LLDB has no kind of plugin for these, so patches call them.
set(callers
  lldbCore lldbInterpreter lldbPluginObjectFileELF lldbPluginSymbolFileDWARF)
foreach(caller ${callers})
  target_link_libraries(${caller} PRIVATE lldbColossusTerminal)
endforeach()
set_source_files_properties(
  ${UPSTREAM}/lldb/source/Core/Debugger.cpp
  ${UPSTREAM}/lldb/source/Interpreter/CommandInterpreter.cpp
  ${UPSTREAM}/lldb/source/Plugins/ObjectFile/ELF/ObjectFileELF.cpp
  ${UPSTREAM}/lldb/source/Plugins/SymbolFile/DWARF/DWARFFormValue.cpp
  TARGET_DIRECTORY ${callers}
  PROPERTIES INCLUDE_DIRECTORIES ${COLOSSUS_LLDB_SOURCE})
