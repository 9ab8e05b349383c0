# The Cpu device. lib/ipu-host holds what the host's compiler needs.
set(folder ${PROJECT_BINARY_DIR}/lib/ipu-host)
foreach(header ipu.h ipudef.h __ipu/half_limits.h)
  configure_file(../runtime/include/${header} ${folder}/include/${header} COPYONLY)
endforeach()
configure_file(types.h ${folder}/include/__ipu/host.h COPYONLY)
add_colossus_library(ipu-host ipu.c)
target_include_directories(ipu-host PRIVATE ${folder}/include)
set_target_properties(ipu-host PROPERTIES
  OUTPUT_NAME ipu ARCHIVE_OUTPUT_DIRECTORY ${folder})

add_ipu_library(IPUHost HostProgram.cpp HostRun.cpp TileProcess.cpp
  LINK_LIBS IPUAccess)
add_dependencies(IPUHost ipu-host)
