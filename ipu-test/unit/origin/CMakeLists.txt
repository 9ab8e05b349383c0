add_ipu_unittest(OriginTests
  OriginTest.cpp
  ../sim/Rig.cpp
  LINK_LIBS IPUAnalysis IPULocal)
