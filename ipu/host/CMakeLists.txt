# The Cpu device. lib/ipu-host holds what the host's compiler needs.
set(folder ${PROJECT_BINARY_DIR}/lib/ipu-host)
configure_file(../runtime/include/ipu.h ${folder}/include/ipu.h COPYONLY)
add_colossus_library(ipu-host ipu.c)
target_include_directories(ipu-host PRIVATE ${folder}/include)
set_target_properties(ipu-host PROPERTIES
  OUTPUT_NAME ipu ARCHIVE_OUTPUT_DIRECTORY ${folder})

add_ipu_library(IPUHost HostProgram.cpp HostRun.cpp TileProcess.cpp
  LINK_LIBS IPUAccess)
add_dependencies(IPUHost ipu-host)
