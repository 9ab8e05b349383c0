add_ipu_unittest(DeviceTests
  CardTest.cpp
  CoreTest.cpp
  HostTest.cpp
  OldCoreTest.cpp
  RemoteTest.cpp
  ServerTest.cpp
  ../sim/Rig.cpp
  LINK_LIBS IPUCore IPURemote)
