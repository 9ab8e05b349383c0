add_ipu_library(IPUReport
  CheckReport.cpp
  LineMerger.cpp
  MemoryMap.cpp
  StackTree.cpp
  StopGroups.cpp
  TileMap.cpp

  LINK_LIBS IPUValues)
