add_ipu_library(IPULower
  Constraints.cpp
  Placement.cpp
  VertexProgram.cpp

  LINK_LIBS IPUCodelets)
