add_colossus_library(IPUImage
  Image.cpp
  LINK_LIBS IPUArch)
