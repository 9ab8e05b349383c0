# The plugins that we keep link to others that no tile can use. This cuts each of
# those down to the few functions that are referred to.

# keep_only(plugin source...) also drops the plugins that it links to.
function(keep_only plugin)
  set(target lldbPlugin${plugin})
  set_property(TARGET ${target} PROPERTY SOURCES ${ARGN})
  foreach(property LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
    get_property(libraries TARGET ${target} PROPERTY ${property})
    list(FILTER libraries EXCLUDE REGEX lldbPlugin)
    set_property(TARGET ${target} PROPERTY ${property} ${libraries})
  endforeach()
endfunction()

keep_only(ProcessGDBRemote ProcessGDBRemoteLog.cpp)
keep_only(ProcessPOSIX ProcessPOSIXLog.cpp)
keep_only(ProcessUtility FreeBSDSignals.cpp LinuxSignals.cpp NetBSDSignals.cpp)

# In these, the functions share a file with the rest, so we have stand-ins.
foreach(plugin ObjCLanguage PlatformGDB SymbolFilePDB)
  keep_only(${plugin}
    ${CMAKE_CURRENT_SOURCE_DIR}/source/Plugins/LeftOut/${plugin}.cpp)
endforeach()
