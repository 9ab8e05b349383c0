add_colossus_library(IPUAccess
  BreakTable.cpp
  CardDevice.cpp
  CardFiles.cpp
  ChipRun.cpp
  Code.cpp
  Device.cpp
  DeviceSpec.cpp
  Dump.cpp
  Loading.cpp
  LocalDevice.cpp
  Log.cpp
  LoopAccesses.cpp
  LoopTakeover.cpp
  Printable.cpp
  SelfTest.cpp
  SimulatedDevice.cpp
  SystemCalls.cpp
  Tdi.cpp
  TileControl.cpp
  TileExceptions.cpp
  TileLink.cpp
  TileLoops.cpp
  TileSet.cpp
  TileStatus.cpp

  LINK_LIBS IPUArch IPUImage IPUSim)
