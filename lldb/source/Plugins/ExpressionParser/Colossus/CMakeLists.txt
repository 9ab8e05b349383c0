add_colossus_plugin(lldbColossusEvaluator
  Callee.cpp
  ContainerCall.cpp
  ExpressionMemory.cpp
  IREvaluator.cpp
  LibraryPrototypes.cpp
  ProgramCall.cpp
  RegisterVariable.cpp
  WorkerFloats.cpp

  LINK_LIBS
    clang-cpp
    lldbExpression
    lldbPluginABIColossus
    lldbPluginLanguageColossus
    lldbPluginProcessColossus
    lldbTarget
  )
