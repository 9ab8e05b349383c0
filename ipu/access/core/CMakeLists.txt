# Core files, which share their messages with the server's protocol.
set(root ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(stem ${root}/ipu/access/core/Core)
file(MAKE_DIRECTORY ${root})
add_custom_command(
  OUTPUT ${stem}.pb.cc ${stem}.pb.h
  COMMAND ${PROTOC} -I ${PROJECT_SOURCE_DIR} --cpp_out=${root}
    ${CMAKE_CURRENT_SOURCE_DIR}/Core.proto
  DEPENDS Core.proto ../remote/Protocol.proto VERBATIM)
add_library(IPUCoreMessages ${stem}.pb.cc)
set_upstream_options(IPUCoreMessages)
target_include_directories(IPUCoreMessages SYSTEM PUBLIC ${root})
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
