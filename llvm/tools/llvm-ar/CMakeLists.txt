# Debian's needs Debian's LLVM, which an installed tree does without.
set(TOOL_NAME llvm_ar)
configure_file(${LLVM_CMAKE_DIR}/llvm-driver-template.cpp.in llvm-ar-driver.cpp)

add_executable(colossus-llvm-ar
  ${UPSTREAM}/llvm/tools/llvm-ar/llvm-ar.cpp llvm-ar-driver.cpp)
set_upstream_options(colossus-llvm-ar)
target_link_libraries(colossus-llvm-ar PRIVATE
  ${LLVM_LIBRARY_DIR}/libLLVMDlltoolDriver.a
  ${LLVM_LIBRARY_DIR}/libLLVMLibDriver.a LLVM)
set_target_properties(colossus-llvm-ar PROPERTIES OUTPUT_NAME llvm-ar)
add_custom_command(TARGET colossus-llvm-ar POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E create_symlink llvm-ar
    ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/llvm-ranlib)
