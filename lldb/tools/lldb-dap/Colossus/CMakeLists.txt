add_colossus_library(lldbDAPColossus OBJECT
  Adapter.cpp
  AdapterRun.cpp
  Breakpoints.cpp
  Chip.cpp
  Frames.cpp
  Inbox.cpp
  Memory.cpp
  Protocol.cpp
  Stop.cpp

  LINK_LIBS IPUAccess)
llvm_update_compile_flags(lldbDAPColossus)
get_directory_property(lldb_binary DIRECTORY ${UPSTREAM}/lldb BINARY_DIR)
target_include_directories(lldbDAPColossus SYSTEM PRIVATE
  ${UPSTREAM}/lldb/tools/lldb-dap ${UPSTREAM}/lldb/include
  ${lldb_binary}/include)
add_dependencies(lldbDAPColossus lldb-sbapi-dwarf-enums)

target_link_libraries(lldb-dap PRIVATE lldbDAPColossus)
target_include_directories(lldb-dap PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/..)
