find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# RapidCheck reports failures with exceptions. Tests are not worth optimising.
add_compile_options(-fexceptions -O0 -UNDEBUG)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bin)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_precompiled_header(unitPrecompiled
  <gmock/gmock.h> <gtest/gtest.h> <rapidcheck.h> <rapidcheck/gtest.h>
  <llvm/ADT/APFloat.h> <llvm/Support/Error.h> <llvm/Support/FormatVariadic.h>)
target_link_libraries(unitPrecompiled PRIVATE GTest::gmock rapidcheck)
add_custom_target(unit-tests)

# add_ipu_unittest(NameTests source... LINK_LIBS lib...)
function(add_ipu_unittest name)
  add_colossus_executable(${name} EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(${name} PRIVATE GTest::gmock_main rapidcheck)
  use_precompiled_header(${name} unitPrecompiled)
  add_dependencies(unit-tests ${name})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
