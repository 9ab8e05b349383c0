add_colossus_plugin(lldbPluginPlatformColossus PLUGIN
  CommandObjectIPU.cpp
  CommandObjectIPUApp.cpp
  CommandObjectIPUBacktrace.cpp
  CommandObjectIPUBreak.cpp
  CommandObjectIPUCheck.cpp
  CommandObjectIPUCore.cpp
  CommandObjectIPUDevice.cpp
  CommandObjectIPUEach.cpp
  CommandObjectIPUHistory.cpp
  CommandObjectIPUMemory.cpp
  CommandObjectIPUOrigin.cpp
  CommandObjectIPUPrint.cpp
  CommandObjectIPUReports.cpp
  CommandObjectIPUReverse.cpp
  CommandObjectIPUThread.cpp
  CommandObjectIPUTile.cpp
  CommandScope.cpp
  CoreProcess.cpp
  PlatformColossus.cpp
  StopHold.cpp

  LINK_LIBS
    IPURemote
    lldbCore
    lldbInterpreter
    lldbPluginObjectContainerColossus
    lldbPluginProcessColossus
    lldbTarget
    lldbUtility
  )

called_by(lldbPluginPlatformColossus lldbInterpreter CommandInterpreter.cpp)
# This library is declared after the plugins.
cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR}
  CALL called_by lldbPluginPlatformColossus liblldb SBDebugger.cpp)
