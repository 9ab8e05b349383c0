add_ipu_library(IPUSupport
  FileNames.cpp
  Files.cpp
  Log.cpp
  Printable.cpp
  StandardStreams.cpp
  TemporaryFolder.cpp

  LINK_LIBS LLVM)
