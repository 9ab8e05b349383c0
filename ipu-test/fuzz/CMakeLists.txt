# With libFuzzer for scripts/fuzz; otherwise it only replays its inputs.
add_colossus_executable(ipu-fuzz EXCLUDE_FROM_ALL
  Assembly.cpp
  Files.cpp
  Graphs.cpp
  Main.cpp
  Programs.cpp
  Server.cpp
  Vertices.cpp
  ${PROJECT_SOURCE_DIR}/ipu-test/unit/devices/Job.cpp
  LINK_LIBS IPUAnalysis IPUCore IPUEngine IPULower IPUPod IPURemote)
set_target_properties(ipu-fuzz PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(ipu-fuzz PRIVATE -O0)
set_source_files_properties(Graphs.cpp PROPERTIES COMPILE_OPTIONS -fexceptions)
add_dependencies(unit-tests ipu-fuzz)

if(COLOSSUS_SANITIZE STREQUAL "fuzzer")
  target_compile_definitions(ipu-fuzz PRIVATE IPU_HAVE_LIBFUZZER)
  target_link_options(ipu-fuzz PRIVATE -fsanitize=fuzzer)
endif()
