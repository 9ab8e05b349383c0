add_ipu_unittest(ImageTests ImageTest.cpp LINK_LIBS IPUImage)
