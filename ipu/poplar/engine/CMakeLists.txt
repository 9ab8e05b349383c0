add_poplar_library(IPUEngine
  Device.cpp
  Driver.cpp
  Engine.cpp
  Executable.cpp
  HostEnds.cpp
  Printing.cpp
  Profiles.cpp
  Session.cpp
  Tracepoint.cpp

  LINK_LIBS IPUGraphLower IPULink)
