add_ipu_library(IPUUnwind
  Backtrace.cpp
  CallFrameTable.cpp
  FrameKeys.cpp
  FrameState.cpp
  GraphPosition.cpp
  PrologueAnalysis.cpp
  StackGroups.cpp
  StackOwner.cpp
  Symbolizer.cpp
  Unwinder.cpp

  LINK_LIBS IPUAccess)
