add_ipu_library(IPUSimulated
  ReplayDriver.cpp
  SimulatedBreaks.cpp
  SimulatedDevice.cpp
  SimulatedExaminer.cpp
  SimulatedHistory.cpp
  SimulatedRegisters.cpp
  SimulatedTile.cpp
  SimulatedTime.cpp
  SimulatorDriver.cpp

  LINK_LIBS IPUControl IPUSim)
