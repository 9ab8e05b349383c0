add_colossus_plugin(lldbPluginProcessColossus PLUGIN
  BreakpointCopies.cpp
  CallerRegisterContext.cpp
  ChipBreakpoints.cpp
  EventThread.cpp
  Executable.cpp
  ExitCore.cpp
  GroupReverse.cpp
  GroupRun.cpp
  HiddenProcess.cpp
  Inspector.cpp
  LineCopies.cpp
  LogMessage.cpp
  PluginSettings.cpp
  ProcessColossus.cpp
  ProcessColossusMemory.cpp
  ProgramInputs.cpp
  RegisterContextColossus.cpp
  RegisterDisplay.cpp
  RegisterGroups.cpp
  RegisterSets.cpp
  RuntimeRecognizer.cpp
  Session.cpp
  SessionAttach.cpp
  SessionCore.cpp
  SessionStops.cpp
  Standstill.cpp
  StopReport.cpp
  ThreadColossus.cpp
  TileTargets.cpp
  UnwindColossus.cpp
  ValueContents.cpp

  LINK_LIBS
    IPUAnalysis
    IPUCore
    lldbBreakpoint
    lldbCore
    lldbExpression
    lldbHost
    lldbInterpreter
    lldbPluginObjectContainerColossus
    lldbSymbol
    lldbTarget
    lldbUtility
  )

called_by(lldbPluginProcessColossus lldbBreakpoint BreakpointResolver.cpp)
called_by(lldbPluginProcessColossus lldbCommands
  CommandObjectBreakpoint.cpp CommandObjectRegister.cpp)
# This library is declared after the plugins.
cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR}
  CALL called_by lldbPluginProcessColossus lldbTarget Process.cpp)
