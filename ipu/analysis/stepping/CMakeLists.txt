add_ipu_library(IPUStepping
  BarrierGoal.cpp
  CodePlaces.cpp
  HistoryReader.cpp
  LineGoal.cpp
  ReverseStep.cpp

  LINK_LIBS IPUValues)
