# The libraries and tools that know nothing of LLDB, lowest layer first.
add_subdirectory(arch)
add_subdirectory(image)
add_subdirectory(sim)
add_subdirectory(access)
add_subdirectory(analysis)
add_subdirectory(tools/ipu-arch-info)
add_subdirectory(tools/ipu-run)
add_subdirectory(runtime)
