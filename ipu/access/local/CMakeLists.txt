add_ipu_library(IPULocal
  OpenDevice.cpp

  LINK_LIBS IPUCard IPUSimulated)
