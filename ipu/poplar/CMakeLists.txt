add_colossus_library(IPUPoplar
  CodeletInputs.cpp
  Constraints.cpp
  DiagnosticPrinter.cpp
  Placement.cpp
  TemporaryFolder.cpp
  Toolchain.cpp
  VertexCatalog.cpp
  VertexProgram.cpp

  LINK_LIBS IPUImage)
