# Core files, which share their messages with the server's protocol.
add_ipu_messages(IPUCoreMessages Core.proto ../remote/Protocol.proto)
target_link_libraries(IPUCoreMessages PUBLIC IPUMessages)

add_ipu_library(IPUCore
  CoreDevice.cpp
  CoreFormat.cpp
  CoreReader.cpp
  CoreWriter.cpp
  OldCauses.cpp

  LINK_LIBS IPUCoreMessages IPUWire)
# The time goes in hashing and compression, and -O1 compiles this much sooner.
target_compile_options(IPUCore PRIVATE $<$<CONFIG:Release>:-O1>)
