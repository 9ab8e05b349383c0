add_ipu_library(IPUAccess
  CardFiles.cpp
  ChipRun.cpp
  Condition.cpp
  Device.cpp
  DeviceSpec.cpp
  Dump.cpp
  Findings.cpp
  Loading.cpp
  Ranks.cpp
  ReverseRun.cpp
  SelfTest.cpp
  StopCause.cpp
  TileSet.cpp
  TileStatus.cpp

  LINK_LIBS IPUImage)
