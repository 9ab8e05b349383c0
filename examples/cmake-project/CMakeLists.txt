# A program for the tiles, with a library and a test:
#
#   cmake -S . -B build --toolchain /usr/lib/cmake/IPU/Toolchain.cmake
#   cmake --build build
#   ctest --test-dir build
cmake_minimum_required(VERSION 3.23)
project(Primes C CXX)

# main runs on the supervisor, which starts the workers.
add_compile_options(-msupervisor)
add_link_options(-msupervisor)

add_library(is-prime is-prime.cpp)
add_executable(primes primes.c)
target_link_libraries(primes PRIVATE is-prime)

enable_testing()
# ipu-run runs a target's test, on one simulated tile.
add_test(NAME one-tile COMMAND primes)
set_tests_properties(one-tile PROPERTIES PASS_REGULAR_EXPRESSION "^25 primes")
add_test(NAME four-tiles COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR}
  --device Sim21:tiles=4 $<TARGET_FILE:primes>)
set_tests_properties(four-tiles PROPERTIES
  PASS_REGULAR_EXPRESSION "16 primes from 300 to 399")
