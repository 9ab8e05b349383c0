# The adapter uses only LLDB's public API, whose layouts do not depend on NDEBUG.
add_compile_options(-UNDEBUG)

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
add_precompiled_header(lldbDAPPrecompiled <DAP.h> <JSONUtils.h> <LLDBUtils.h>)
use_precompiled_header(lldbDAPColossus lldbDAPPrecompiled)

get_directory_property(lldb_binary DIRECTORY ${UPSTREAM}/lldb BINARY_DIR)
foreach(target lldbDAPColossus lldbDAPPrecompiled)
  llvm_update_compile_flags(${target})
  target_include_directories(${target} SYSTEM PRIVATE
    ${UPSTREAM}/lldb/tools/lldb-dap ${UPSTREAM}/lldb/include
    ${lldb_binary}/include)
  add_dependencies(${target} lldb-sbapi-dwarf-enums)
endforeach()

target_link_libraries(lldb-dap PRIVATE lldbDAPColossus)
target_include_directories(lldb-dap PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/..)
