add_colossus_plugin(lldbPluginProcessColossus PLUGIN
  EventThread.cpp
  Executable.cpp
  GroupRun.cpp
  PluginSettings.cpp
  ProcessColossus.cpp
  ProcessColossusMemory.cpp
  RegisterContextColossus.cpp
  RegisterSets.cpp
  Session.cpp
  SessionAttach.cpp
  StopReport.cpp
  ThreadColossus.cpp
  TileTargets.cpp

  LINK_LIBS
    IPUAnalysis
    lldbBreakpoint
    lldbCore
    lldbHost
    lldbInterpreter
    lldbPluginObjectContainerColossus
    lldbSymbol
    lldbTarget
    lldbUtility
  )
