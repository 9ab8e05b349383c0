add_subdirectory(codelets)
add_subdirectory(lower)
