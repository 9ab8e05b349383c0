add_ipu_library(IPUCodelets
  CodeletInputs.cpp
  DiagnosticPrinter.cpp
  Toolchain.cpp
  VertexCatalog.cpp

  LINK_LIBS IPUImage)
