# The libraries and tools that know nothing of LLDB.

# They share no layout with Debian's libraries that depends on NDEBUG, so what
# ships is what was tested: with assertions. Those name no build folder.
add_compile_options(-UNDEBUG -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
# A fused multiply-add would make the simulator's results depend on the host.
add_compile_options(-ffp-contract=off -fno-math-errno)

add_precompiled_header(ipuPrecompiled
  <llvm/ADT/DenseMap.h> <llvm/ADT/STLExtras.h> <llvm/ADT/StringExtras.h>
  <llvm/ADT/StringMap.h> <llvm/Support/Endian.h> <llvm/Support/Error.h>
  <llvm/Support/FormatVariadic.h> <llvm/Support/MemoryBuffer.h>
  <atomic> <deque> <map> <mutex> <set> <thread>)

# add_ipu_library(name source... LINK_LIBS lib...)
function(add_ipu_library name)
  add_colossus_library(${name} ${ARGN})
  use_precompiled_header(${name} ipuPrecompiled)
endfunction()

find_program(PROTOC protoc REQUIRED)
find_library(protobuf_LIBRARY protobuf REQUIRED)

# add_ipu_messages(name file.proto [proto-that-it-imports...])
# Generated code is not ours to lint, so it counts as the system's.
function(add_ipu_messages name proto)
  set(root ${CMAKE_CURRENT_BINARY_DIR}/generated)
  file(RELATIVE_PATH stem ${PROJECT_SOURCE_DIR}
    ${CMAKE_CURRENT_SOURCE_DIR}/${proto})
  string(REGEX REPLACE "\\.proto$" "" stem ${root}/${stem})
  file(MAKE_DIRECTORY ${root})
  add_custom_command(OUTPUT ${stem}.pb.cc ${stem}.pb.h
    COMMAND ${PROTOC} -I ${PROJECT_SOURCE_DIR} --cpp_out=${root}
      ${CMAKE_CURRENT_SOURCE_DIR}/${proto}
    DEPENDS ${proto} ${ARGN} VERBATIM)
  add_library(${name} ${stem}.pb.cc)
  set_upstream_options(${name})
  target_include_directories(${name} SYSTEM PUBLIC ${root})
  target_link_libraries(${name} PUBLIC ${protobuf_LIBRARY})
endfunction()

# Lowest layer first.
add_subdirectory(support)
add_subdirectory(arch)
add_subdirectory(vertex)
add_subdirectory(image)
add_subdirectory(access)
add_subdirectory(access/control)
add_subdirectory(access/card)
add_subdirectory(sim)
add_subdirectory(access/simulated)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_subdirectory(sim/jit/compiler)
endif()
add_subdirectory(access/local)
add_subdirectory(access/remote)
add_subdirectory(access/pod)
add_subdirectory(access/core)
add_subdirectory(analysis)
add_subdirectory(host)
add_subdirectory(poplar)
add_subdirectory(tools/ipu-arch-info)
add_subdirectory(tools/ipu-graph-runner)
add_subdirectory(tools/ipu-run)
add_subdirectory(tools/ipu-server)
add_subdirectory(tools/popc)
if(NOT COLOSSUS_SANITIZE)
  add_subdirectory(runtime)
endif()
