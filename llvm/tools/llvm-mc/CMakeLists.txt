set(source ${UPSTREAM}/llvm/tools/llvm-mc)
add_executable(colossus-llvm-mc
  ${source}/Disassembler.cpp ${source}/llvm-mc.cpp)
set_upstream_options(colossus-llvm-mc)
target_link_libraries(colossus-llvm-mc PRIVATE LLVM)
set_target_properties(colossus-llvm-mc PROPERTIES OUTPUT_NAME llvm-mc)
