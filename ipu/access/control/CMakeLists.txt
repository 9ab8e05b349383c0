add_ipu_library(IPUControl
  BreakTable.cpp
  Dumper.cpp
  Examiner.cpp
  FunctionCalls.cpp
  LiveDriver.cpp
  LocalDevice.cpp
  LoopTable.cpp
  SystemCalls.cpp
  TileControl.cpp
  TileDebugInterface.cpp
  TileRegisters.cpp

  LINK_LIBS IPUAccess)
