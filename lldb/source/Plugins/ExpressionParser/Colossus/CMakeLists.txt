add_colossus_plugin(lldbColossusEvaluator
  Callee.cpp
  ContainerCall.cpp
  ExpressionMemory.cpp
  IREvaluator.cpp
  ProgramCall.cpp
  RegisterVariable.cpp

  LINK_LIBS
    lldbExpression
    lldbPluginABIColossus
    lldbPluginLanguageColossus
    lldbPluginProcessColossus
    lldbTarget
  )
