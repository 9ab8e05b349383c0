add_ipu_library(IPUSupport
  Arithmetic.cpp
  Cleaner.cpp
  FileNames.cpp
  Files.cpp
  Log.cpp
  Number.cpp
  Printable.cpp
  StandardStreams.cpp
  TemporaryFolder.cpp

  LINK_LIBS LLVM)
