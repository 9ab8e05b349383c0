add_poplar_library(IPUGraph
  CodeletLibrary.cpp
  Errors.cpp
  Graph.cpp
  Model.cpp
  Numbers.cpp
  Program.cpp
  Reports.cpp
  Target.cpp
  Tensor.cpp
  TileMapping.cpp
  Variable.cpp
  Vertices.cpp
  View.cpp

  LINK_LIBS IPUCodelets)
