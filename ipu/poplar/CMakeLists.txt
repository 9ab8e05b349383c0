add_colossus_library(IPUPoplar
  CodeletInputs.cpp
  DiagnosticPrinter.cpp
  TemporaryFolder.cpp
  Toolchain.cpp

  LINK_LIBS IPUImage)
