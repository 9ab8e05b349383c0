add_ipu_unittest(VertexTests VertexTest.cpp LINK_LIBS IPULower)
