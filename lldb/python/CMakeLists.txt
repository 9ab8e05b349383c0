# Beside the lldb package, so that whatever finds that finds this.
set(packages ${PROJECT_BINARY_DIR}/${LLDB_PYTHON_RELATIVE_PATH})
file(MAKE_DIRECTORY ${packages})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/lldb_ipu ${packages}/lldb_ipu
  SYMBOLIC)
