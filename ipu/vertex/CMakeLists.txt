add_ipu_library(IPUVertex
  Descriptions.cpp
  FieldData.cpp
  Records.cpp
  VertexClass.cpp
  VertexMap.cpp

  LINK_LIBS IPUArch)
