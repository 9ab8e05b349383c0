add_ipu_unittest(AccessTests
  ArithmeticTest.cpp
  ConditionTest.cpp
  DeviceSpecTest.cpp
  DeviceTest.cpp
  HistoryTest.cpp
  LoopTest.cpp
  TileSetTest.cpp
  TileTextTest.cpp
  UnnoticedTest.cpp
  ValuesTest.cpp
  ../sim/Rig.cpp
  LINK_LIBS IPUAnalysis IPULocal)
