add_ipu_unittest(DeviceTests
  CardTest.cpp
  RemoteTest.cpp
  ServerTest.cpp
  ../sim/Rig.cpp
  LINK_LIBS IPURemote)
