add_colossus_library(IPUAnalysis
  Backtrace.cpp
  BarrierGoal.cpp
  Barriers.cpp
  CallFrameTable.cpp
  DebugTypes.cpp
  FrameState.cpp
  LineGoal.cpp
  LineMerger.cpp
  NumPyFile.cpp
  Number.cpp
  NumberSummary.cpp
  PrologueAnalysis.cpp
  QuickEvaluator.cpp
  QuickExpression.cpp
  Scope.cpp
  StackGroups.cpp
  StackTree.cpp
  Symbolizer.cpp
  TileArrays.cpp
  TileGroups.cpp
  TileSelection.cpp
  Unwinder.cpp
  VariableIndex.cpp

  LINK_LIBS IPUAccess)
