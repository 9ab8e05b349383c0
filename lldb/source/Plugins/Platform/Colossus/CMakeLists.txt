add_colossus_plugin(lldbPluginPlatformColossus PLUGIN
  CommandObjectIPU.cpp
  CommandObjectIPUApp.cpp
  CommandObjectIPUDevice.cpp
  CommandObjectIPUMemory.cpp
  CommandObjectIPUThread.cpp
  CommandObjectIPUTile.cpp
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
