add_ipu_library(IPUCard
  CardBreaks.cpp
  CardDevice.cpp
  CardDriver.cpp
  CardExaminer.cpp
  CardTile.cpp
  LoopAccesses.cpp
  LoopTakeover.cpp
  MappedPort.cpp

  LINK_LIBS IPUControl)
