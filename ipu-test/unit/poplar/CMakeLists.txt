# These need the toolchain and the runtime, which a sanitized build lacks.
if(COLOSSUS_SANITIZE)
  return()
endif()
add_ipu_unittest(PoplarTests
  EngineTest.cpp
  MistakesTest.cpp
  OperationsTest.cpp
  RandomGraphTest.cpp
  Twins.cpp
  ViewTest.cpp
  LINK_LIBS LLVM poplar)
target_include_directories(PoplarTests PRIVATE
  ${PROJECT_SOURCE_DIR}/ipu/poplar/include)
