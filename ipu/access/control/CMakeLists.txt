add_ipu_library(IPUControl
  BreakTable.cpp
  Dumper.cpp
  LocalDevice.cpp
  LoopAccesses.cpp
  LoopTakeover.cpp
  SystemCalls.cpp
  Tdi.cpp
  TileCalls.cpp
  TileControl.cpp
  TileExceptions.cpp
  TileLink.cpp
  TileLoops.cpp
  TileReplay.cpp

  LINK_LIBS IPUAccess IPUSim)
