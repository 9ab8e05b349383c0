add_ipu_library(IPUCodelets
  CodeletCache.cpp
  CodeletInputs.cpp
  DiagnosticPrinter.cpp
  Toolchain.cpp
  VertexCatalog.cpp

  LINK_LIBS IPUImage)
