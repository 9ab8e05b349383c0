add_colossus_plugin(lldbPluginPlatformColossus PLUGIN
  CommandObjectIPU.cpp
  CommandObjectIPUApp.cpp
  CommandObjectIPUBacktrace.cpp
  CommandObjectIPUBreak.cpp
  CommandObjectIPUCheck.cpp
  CommandObjectIPUCore.cpp
  CommandObjectIPUDevice.cpp
  CommandObjectIPUEach.cpp
  CommandObjectIPUMemory.cpp
  CommandObjectIPUPrint.cpp
  CommandObjectIPUReports.cpp
  CommandObjectIPUThread.cpp
  CommandObjectIPUTile.cpp
  CoreProcess.cpp
  PlatformColossus.cpp

  LINK_LIBS
    IPURemote
    lldbCore
    lldbInterpreter
    lldbPluginObjectContainerColossus
    lldbPluginProcessColossus
    lldbTarget
    lldbUtility
  )
