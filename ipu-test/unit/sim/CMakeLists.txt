add_ipu_unittest(SimTests
  AccumulatorTest.cpp
  BulkTest.cpp
  CheckTest.cpp
  ControlTest.cpp
  Core.cpp
  DebugInterfaceTest.cpp
  ExchangeTest.cpp
  FloatTest.cpp
  HazardGenerator.cpp
  IntegerTest.cpp
  LoadStoreTest.cpp
  PropertyTest.cpp
  Rig.cpp
  SumTest.cpp
  TableTest.cpp
  TranslatorTest.cpp
  LINK_LIBS IPUSimulated)
