# The tiles' runtime, built by our own clang into lib/colossus. It is built once,
# in `both` mode and with the instructions that every CPU has.

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(ours -Os -Wall -Wextra -Wno-unused-parameter -Werror -I${here})

include(cmake/TileLibrary.cmake)
include(cmake/Headers.cmake)
include(cmake/Newlib.cmake)
include(cmake/Builtins.cmake)
include(cmake/Libcxx.cmake)

add_tile_objects(ipu FLAGS ${ours} SOURCES
  ${here}/cxx/abi.c
  ${here}/cxx/counts.c
  ${here}/libc/abort.c
  ${here}/libc/fdim.c
  ${here}/libc/fenv.c
  ${here}/libc/fma.c
  ${here}/libc/format.c
  ${here}/libc/gamma.c
  ${here}/libc/heap.c
  ${here}/libc/reent.c
  ${here}/libc/reserve.c
  ${here}/libc/roundeven.c
  ${here}/libc/sbrk.c
  ${here}/libc/setjmp.S
  ${here}/libc/streams.c
  ${here}/libc/system.c
  ${here}/libc/wide.c
  ${here}/start/contexts.S
  ${here}/start/exchange.c
  ${here}/start/graph.c
  ${here}/start/graph_control.S
  ${here}/start/ipu.c
  ${here}/start/lock.c
  ${here}/start/main.c
  ${here}/start/transfer.S
  ${here}/start/vertex.c
  ${here}/support/vector_math.c)
add_tile_archive(ipu)
compile_for_tile(${SYSROOT}/lib/crt0.o ${here}/start/crt0.S ${ours})

get_property(archives DIRECTORY PROPERTY TILE_ARCHIVES)
add_custom_target(runtime ALL
  DEPENDS ${SYSROOT}/lib/crt0.o ${archives} ${tile_defines})
