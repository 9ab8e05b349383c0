# Devices over gRPC. Its headers are slow to compile, so only Channel.cpp and
# Server.cpp include them.
find_program(GRPC_CPP_PLUGIN grpc_cpp_plugin REQUIRED)
foreach(name grpc++ grpc gpr protobuf absl_synchronization)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  list(APPEND grpc_libraries ${${name}_LIBRARY})
endforeach()

# Generated code is not ours to lint, so it counts as the system's.
set(root ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(stem ${root}/ipu/access/remote/Protocol)
file(MAKE_DIRECTORY ${root})
add_custom_command(
  OUTPUT ${stem}.pb.cc ${stem}.pb.h ${stem}.grpc.pb.cc ${stem}.grpc.pb.h
  COMMAND ${PROTOC} -I ${PROJECT_SOURCE_DIR}
    --plugin=protoc-gen-grpc=${GRPC_CPP_PLUGIN}
    --cpp_out=${root} --grpc_out=${root}
    ${CMAKE_CURRENT_SOURCE_DIR}/Protocol.proto
  DEPENDS Protocol.proto VERBATIM)

# Core files need the messages, and not gRPC, which is slow to load.
add_library(IPUMessages ${stem}.pb.cc)
set_upstream_options(IPUMessages)
target_include_directories(IPUMessages SYSTEM PUBLIC ${root})
target_link_libraries(IPUMessages PUBLIC ${protobuf_LIBRARY})
add_ipu_library(IPUWire Wire.cpp WireEnums.cpp WireProfile.cpp
  LINK_LIBS IPUAccess IPUMessages)

add_library(IPUProtocol ${stem}.grpc.pb.cc)
set_upstream_options(IPUProtocol)
target_link_libraries(IPUProtocol PUBLIC IPUMessages ${grpc_libraries})

# Both sides of the protocol, whatever carries it.
add_ipu_library(IPUConversation
  Channel.h
  HostRelay.cpp
  LocalConversation.cpp
  ReadCache.cpp
  RemoteDevice.cpp
  RemoteTraffic.cpp
  ServedDevice.cpp
  ServerAddress.cpp
  WireHistory.cpp

  LINK_LIBS IPULocal IPUWire)

add_ipu_library(IPURemote
  Channel.cpp
  ClientSession.cpp
  DevicePool.cpp
  Remote.cpp
  Server.cpp
  Token.cpp

  LINK_LIBS IPUConversation IPUProtocol)
# This code waits for the network, and -O1 compiles it much sooner.
foreach(target IPUConversation IPURemote)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
