add_ipu_library(IPUValues
  Container.cpp
  DebugTypes.cpp
  FrameVariables.cpp
  GlobalVariable.cpp
  LocalScopes.cpp
  MemoryLayout.cpp
  NameLookup.cpp
  NumberSummary.cpp
  QuickEvaluator.cpp
  QuickExpression.cpp
  Scope.cpp
  VariableIndex.cpp
  VariablePreview.cpp

  LINK_LIBS IPUTiles IPUUnwind)
