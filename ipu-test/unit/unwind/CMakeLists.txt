add_ipu_unittest(UnwindTests
  PrologueAnalysisTest.cpp
  UnwinderTest.cpp
  LINK_LIBS IPUAnalysis IPULocal)
