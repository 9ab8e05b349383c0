add_poplar_library(IPUOps
  Broadcast.cpp
  ElementWise.cpp
  Formula.cpp
  Kernels.cpp
  MatMul.cpp
  Reduce.cpp
  Sort.cpp

  LINK_LIBS IPUGraph)
