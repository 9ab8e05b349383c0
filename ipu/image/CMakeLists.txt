find_library(LZ4_LIBRARY lz4 REQUIRED)
find_library(CAPNP_LIBRARY capnp REQUIRED)
find_library(KJ_LIBRARY kj REQUIRED)
find_program(CAPNP capnp REQUIRED)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(schema ${generated}/GraphProgram.capnp)
file(MAKE_DIRECTORY ${generated})
add_custom_command(OUTPUT ${schema}.c++ ${schema}.h
  COMMAND ${CAPNP} compile -oc++:${generated} GraphProgram.capnp
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS GraphProgram.capnp VERBATIM)
set_source_files_properties(GraphProgram.cpp PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON
  COMPILE_OPTIONS "-fexceptions;-isystem;${generated}")

add_ipu_messages(IPUGraphMessages GraphDescription.proto)
add_ipu_library(IPUImage
  ArchiveChecker.cpp
  CodeStructure.cpp
  DebugInfo.cpp
  GraphMap.cpp
  GraphProgram.cpp
  ${schema}.c++
  Image.cpp
  Poplar.cpp
  Program.cpp
  RuntimeLayout.cpp
  Vertices.cpp

  LINK_LIBS IPUArch IPUGraphMessages IPUVertex
    ${CAPNP_LIBRARY} ${KJ_LIBRARY} ${LZ4_LIBRARY})
