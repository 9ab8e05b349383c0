add_ipu_library(IPUValues
  DebugTypes.cpp
  FrameVariables.cpp
  GlobalVariable.cpp
  MemoryLayout.cpp
  NumberSummary.cpp
  QuickEvaluator.cpp
  QuickExpression.cpp
  Scope.cpp
  VariableIndex.cpp

  LINK_LIBS IPUTiles IPUUnwind)
