add_ipu_library(IPUProfile
  Profile.cpp
  ProfileTrace.cpp

  LINK_LIBS IPUUnwind)
