add_colossus_plugin(lldbPluginProcessColossus PLUGIN
  CallerRegisterContext.cpp
  Executable.cpp
  LineCopies.cpp
  LogMessage.cpp
  PluginSettings.cpp
  ProcessColossus.cpp
  ProcessColossusMemory.cpp
  RegisterContextColossus.cpp
  RegisterDisplay.cpp
  RegisterGroups.cpp
  RegisterSets.cpp
  RuntimeRecognizer.cpp
  StopInfoColossus.cpp
  ThreadColossus.cpp
  UnwindColossus.cpp
  Session/AttachedTiles.cpp
  Session/BreakpointCopies.cpp
  Session/ChipBreakpoints.cpp
  Session/CoreFiles.cpp
  Session/DeferredTiles.cpp
  Session/DeviceConnection.cpp
  Session/EventThread.cpp
  Session/ExitCore.cpp
  Session/GroupReverse.cpp
  Session/GroupRun.cpp
  Session/HiddenProcess.cpp
  Session/Inspector.cpp
  Session/ProgramInputs.cpp
  Session/RunControl.cpp
  Session/Session.cpp
  Session/StopQueue.cpp
  Session/StopReasons.cpp
  Session/StopReport.cpp
  Session/TileLoader.cpp
  Session/TileTargets.cpp
  Session/ValueContents.cpp

  LINK_LIBS
    IPUAnalysis
    IPUCore
    IPULocal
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
