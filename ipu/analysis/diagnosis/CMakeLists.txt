add_ipu_library(IPUDiagnosis
  ChipState.cpp
  Counters.cpp
  Culprits.cpp
  Detours.cpp
  Diagnosis.cpp
  Faults.cpp
  FloatLanes.cpp
  Landmarks.cpp
  Operands.cpp
  Overruns.cpp
  Progress.cpp
  Trails.cpp
  WaitGraph.cpp
  WrongSteps.cpp

  LINK_LIBS IPUStepping)
