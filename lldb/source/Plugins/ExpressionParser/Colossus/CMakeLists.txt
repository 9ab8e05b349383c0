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

# LLDB has no kind of plugin for this, so patches call it.
target_link_libraries(lldbCore PRIVATE lldbColossusEvaluator)
target_link_libraries(lldbExpression PRIVATE lldbColossusEvaluator)
set_source_files_properties(
  ${UPSTREAM}/lldb/source/Core/ValueObjectChild.cpp
  ${UPSTREAM}/lldb/source/Core/ValueObjectVariable.cpp
  ${UPSTREAM}/lldb/source/Expression/IRInterpreter.cpp
  ${UPSTREAM}/lldb/source/Expression/LLVMUserExpression.cpp
  ${UPSTREAM}/lldb/source/Expression/Materializer.cpp
  TARGET_DIRECTORY lldbCore lldbExpression
  PROPERTIES INCLUDE_DIRECTORIES ${COLOSSUS_LLDB_SOURCE})
