add_colossus_plugin(lldbColossusEvaluator
  Callee.cpp
  ExpressionMemory.cpp
  IREvaluator.cpp
  ProgramCall.cpp
  RegisterVariable.cpp

  LINK_LIBS
    lldbExpression
    lldbPluginABIColossus
    lldbPluginProcessColossus
    lldbTarget
  )

called_by(lldbColossusEvaluator lldbCore
  ValueObjectChild.cpp ValueObjectVariable.cpp)
called_by(lldbColossusEvaluator lldbExpression
  IRInterpreter.cpp LLVMUserExpression.cpp Materializer.cpp)
