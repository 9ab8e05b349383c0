add_ipu_unittest(ImageTests GraphProgramTest.cpp ImageTest.cpp
  LINK_LIBS IPUImage)
