add_colossus_library(IPUAnalysis
  Backtrace.cpp
  Barriers.cpp
  CallFrameTable.cpp
  FrameState.cpp
  LineMerger.cpp
  PrologueAnalysis.cpp
  Symbolizer.cpp
  TileGroups.cpp
  TileSelection.cpp
  Unwinder.cpp

  LINK_LIBS IPUAccess)
