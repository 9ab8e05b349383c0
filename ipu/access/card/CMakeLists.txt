add_ipu_library(IPUCard
  CardDevice.cpp

  LINK_LIBS IPUControl)
