# Makes a CMake project build for the tiles of an IPU:
#
#   cmake --toolchain PREFIX/lib/cmake/IPU/Toolchain.cmake -DIPU_ARCH=ipu2 ...

set(IPU_ARCH ipu21 CACHE STRING "The tiles' architecture: ipu1, ipu2 or ipu21")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES IPU_ARCH)

set(CMAKE_SYSTEM_NAME Generic-ELF)
set(CMAKE_SYSTEM_PROCESSOR colossus)

get_filename_component(IPU_TOOLCHAIN
  "${CMAKE_CURRENT_LIST_DIR}/../../colossus-lldb" ABSOLUTE)
set(CMAKE_C_COMPILER "${IPU_TOOLCHAIN}/bin/clang")
set(CMAKE_CXX_COMPILER "${IPU_TOOLCHAIN}/bin/clang++")
set(CMAKE_ASM_COMPILER "${IPU_TOOLCHAIN}/bin/clang")
set(CMAKE_AR "${IPU_TOOLCHAIN}/bin/llvm-ar" CACHE FILEPATH "Archiver")
set(CMAKE_RANLIB "${IPU_TOOLCHAIN}/bin/llvm-ranlib" CACHE FILEPATH "Indexer")
set(CMAKE_OBJDUMP "${IPU_TOOLCHAIN}/bin/llvm-objdump" CACHE FILEPATH "Dumper")
# add_test and try_run start programs through it.
set(CMAKE_CROSSCOMPILING_EMULATOR "${IPU_TOOLCHAIN}/bin/ipu-run"
  CACHE STRING "What runs a tile's program")

# Unlike CMAKE_C_FLAGS_INIT, these outlast a user's CMAKE_C_FLAGS.
add_compile_options("-march=${IPU_ARCH}")
add_link_options("-march=${IPU_ARCH}")

# The host's headers and libraries are of no use on a tile.
list(APPEND CMAKE_FIND_ROOT_PATH "${IPU_TOOLCHAIN}/lib/colossus")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
