add_colossus_library(IPUAnalysis
  Backtrace.cpp
  Barriers.cpp
  CallFrameTable.cpp
  FrameState.cpp
  LineMerger.cpp
  NumPyFile.cpp
  PrologueAnalysis.cpp
  Symbolizer.cpp
  TileArrays.cpp
  TileGroups.cpp
  TileSelection.cpp
  Unwinder.cpp

  LINK_LIBS IPUAccess)
