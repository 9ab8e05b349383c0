find_library(LZ4_LIBRARY lz4 REQUIRED)

add_colossus_library(IPUImage
  ArchiveChecker.cpp
  DebugInfo.cpp
  Files.cpp
  Image.cpp
  Poplar.cpp
  Program.cpp
  RuntimeLayout.cpp

  LINK_LIBS IPUArch ${LZ4_LIBRARY})
