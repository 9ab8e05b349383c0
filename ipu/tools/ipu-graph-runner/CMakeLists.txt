add_colossus_executable(ipu-graph-runner ipu-graph-runner.cpp
  LINK_LIBS IPUAnalysis IPULink IPURemote)
use_precompiled_header(ipu-graph-runner ipuPrecompiled)
# Only libpoplar starts it.
set_target_properties(ipu-graph-runner PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
add_dependencies(poplar ipu-graph-runner)
