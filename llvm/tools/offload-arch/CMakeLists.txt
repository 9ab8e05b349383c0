add_colossus_library(OffloadArch Accelerators.cpp LINK_LIBS IPUArch)

set(LLVM_TARGET_DEFINITIONS Options.td)
tablegen(LLVM Options.inc -gen-opt-parser-defs)
add_public_tablegen_target(OffloadArchOptions)

add_colossus_executable(offload-arch Requirements.cpp offload-arch.cpp
  LINK_LIBS OffloadArch IPUImage)
add_dependencies(offload-arch OffloadArchOptions)
target_compile_definitions(offload-arch PRIVATE
  COLOSSUS_VERSION="${PROJECT_VERSION}")
foreach(name amdgpu-offload-arch nvidia-arch)
  add_custom_command(TARGET offload-arch POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E create_symlink offload-arch
      ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name})
endforeach()
