add_colossus_library(IPUAnalysis
  Barriers.cpp
  LineMerger.cpp
  TileGroups.cpp
  TileSelection.cpp

  LINK_LIBS IPUAccess)
