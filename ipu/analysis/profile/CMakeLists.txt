add_ipu_library(IPUProfile
  Advice.cpp
  CallTree.cpp
  Coverage.cpp
  FunctionListing.cpp
  FunctionProfile.cpp
  Issue.cpp
  Loops.cpp
  Profile.cpp
  ProfileReport.cpp
  ProfileTrace.cpp
  ProgramCosts.cpp
  Recording.cpp
  Timeline.cpp

  LINK_LIBS IPUUnwind)
