add_ipu_unittest(ArchTests ArchTest.cpp LINK_LIBS IPUArch)
