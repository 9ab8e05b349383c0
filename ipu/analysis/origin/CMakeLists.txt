add_ipu_library(IPUOrigin
  BitFlow.cpp
  Operations.cpp
  Origin.cpp
  OriginReport.cpp
  RegisterHistory.cpp
  Routines.cpp

  LINK_LIBS IPUStepping)
