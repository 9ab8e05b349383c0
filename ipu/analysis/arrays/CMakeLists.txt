find_library(ZIP_LIBRARY zip REQUIRED)

add_ipu_library(IPUArrays
  ArrayFiles.cpp
  ByteStream.cpp
  NumPyArchive.cpp
  NumPyFile.cpp
  Tensors.cpp
  TileArrays.cpp
  TileValue.cpp

  LINK_LIBS IPUValues ${ZIP_LIBRARY})
