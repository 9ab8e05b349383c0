add_ipu_library(IPUSimulated
  SimulatedDevice.cpp
  SimulatedHistory.cpp

  LINK_LIBS IPUControl IPUSim)
