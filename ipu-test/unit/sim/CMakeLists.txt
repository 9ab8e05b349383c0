add_ipu_unittest(SimTests
  AccumulatorTest.cpp
  CheckTest.cpp
  ControlTest.cpp
  Core.cpp
  DebugInterfaceTest.cpp
  ExchangeTest.cpp
  FloatTest.cpp
  IntegerTest.cpp
  LoadStoreTest.cpp
  PropertyTest.cpp
  Rig.cpp
  TableTest.cpp
  LINK_LIBS IPUSim)
