add_ipu_library(IPUTiles
  Barriers.cpp
  TileGroups.cpp
  TileSelection.cpp

  LINK_LIBS IPUAccess)
