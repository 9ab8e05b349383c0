# LLDB is built by its own CMake files, as a standalone project would be.
set(LLDB_BUILT_STANDALONE TRUE)
set(LLDB_INCLUDE_TESTS OFF CACHE BOOL "")
set(LLDB_ENABLE_PYTHON ON CACHE STRING "")
set(LLDB_ENABLE_LIBEDIT ON CACHE STRING "")
foreach(feature CURSES FBSDVMCORE LIBXML2 LUA LZMA)
  set(LLDB_ENABLE_${feature} OFF CACHE STRING "")
endforeach()
set(LLDB_PYTHON_RELATIVE_PATH lib/python3/site-packages CACHE STRING "")
set(LLDB_TOOL_LLDB_INSTR_BUILD OFF CACHE BOOL "")
set(LLDB_TOOL_LLDB_SERVER_BUILD OFF CACHE BOOL "")
# --version would otherwise name the build folder and the last commit.
set(LLVM_FORCE_VC_REPOSITORY "Colossus LLDB ${PROJECT_VERSION}")
set(LLDB_PLUGIN_HOOK ${CMAKE_CURRENT_SOURCE_DIR}/cmake/Plugins.cmake)

# LLDB's log names the source file of each message.
add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)

# The patches include this, so it goes among LLDB's own generated headers.
foreach(header Hooks.h SourceHooks.h)
  configure_file(include/lldb/Core/${header}
    upstream/include/lldb/Core/${header} COPYONLY)
endforeach()

# Only what the programs link is built, which leaves most plugins out.
add_subdirectory(${UPSTREAM}/lldb upstream EXCLUDE_FROM_ALL)
add_custom_target(debugger ALL)
add_dependencies(debugger lldb lldb-dap lldb-python)

target_link_libraries(lldb PRIVATE IPUSupport)
target_include_directories(lldb PRIVATE ${PROJECT_SOURCE_DIR})

# A name that cannot be mistaken for Debian's liblldb-19.so.1.
set_target_properties(liblldb PROPERTIES OUTPUT_NAME lldb
  VERSION ${LLVM_PACKAGE_VERSION}-colossus
  SOVERSION ${LLVM_PACKAGE_VERSION}-colossus)

include(cmake/Curses.cmake)
include(cmake/LeaveOut.cmake)
include(cmake/CompileQuickly.cmake)
add_subdirectory(python)
add_subdirectory(tools/lldb-dap/Colossus)
