add_ipu_unittest(DeviceTests
  Caller.cpp
  CardTest.cpp
  CoreTest.cpp
  HostTest.cpp
  Job.cpp
  OldCoreTest.cpp
  PodTest.cpp
  RemoteTest.cpp
  ServerTest.cpp
  ../sim/Rig.cpp
  LINK_LIBS IPUCore IPUPod IPURemote)
