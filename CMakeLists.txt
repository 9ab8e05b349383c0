# Colossus LLDB: a thin fork of LLVM 19. docs/building.md explains the parts.
cmake_minimum_required(VERSION 3.25)

# The precompiled headers that keep a cold build short need Clang.
set(CMAKE_C_COMPILER clang-19 CACHE STRING "C compiler")
set(CMAKE_CXX_COMPILER clang++-19 CACHE STRING "C++ compiler")
set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type")
set(CMAKE_CXX_FLAGS_RELEASE "-O2" CACHE STRING "Flags of a release build")
project(ColossusLLDB VERSION 0.1.0 LANGUAGES C CXX)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Upstream)
include(CompilerSetup)
include(AddColossus)
include(RelinkedLibrary)
include(Sanitizers)

add_subdirectory(llvm)
if(COLOSSUS_SANITIZE)
  start_sanitizing()
  add_subdirectory(ipu)
  add_subdirectory(ipu-test)
  return()
endif()
add_subdirectory(clang)
add_subdirectory(lld)
add_subdirectory(ipu)
add_subdirectory(lldb)
add_subdirectory(ipu-test)
