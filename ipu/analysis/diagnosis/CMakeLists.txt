add_ipu_library(IPUDiagnosis
  ChipState.cpp
  Culprits.cpp
  Detours.cpp
  Diagnosis.cpp
  Faults.cpp
  FloatLanes.cpp
  Operands.cpp
  Overruns.cpp
  Progress.cpp
  WaitGraph.cpp

  LINK_LIBS IPUValues)
