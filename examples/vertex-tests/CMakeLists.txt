# Runs pytest's tests of two vertices from CTest:
#
#   cmake -S . -B build
#   ctest --test-dir build --output-on-failure
#
# Each test that fails leaves a folder in build/failures. -DBUG=ON shows that.
cmake_minimum_required(VERSION 3.23)
project(VertexTests NONE)

option(BUG "Give a vertex a bug" OFF)
find_program(IPU_RUN ipu-run REQUIRED)
find_program(PYTEST NAMES pytest pytest-3 REQUIRED)

enable_testing()
foreach(name axpy differences)
  add_test(NAME ${name} COMMAND_EXPAND_LISTS
    COMMAND ${PYTEST} -p no:cacheprovider
      ${PROJECT_SOURCE_DIR}/test_vertices.py::test_${name}
      --ipu-run=${IPU_RUN} --failures=${PROJECT_BINARY_DIR}/failures
      $<$<BOOL:${BUG}>:--define=BUG>)
endforeach()
