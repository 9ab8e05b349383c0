# Our own headers. The constants of a tile are generated from ipu/arch.

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  include/*)
foreach(header ${headers})
  configure_file(${header} ${SYSROOT}/${header} COPYONLY)
endforeach()

add_colossus_executable(emit-tile-defines tools/EmitTileDefines.cpp
  LINK_LIBS IPUArch)
set_target_properties(emit-tile-defines PROPERTIES RUNTIME_OUTPUT_DIRECTORY .)
set(tile_defines ${SYSROOT}/include/arch/gc_tile_defines.h)
file(MAKE_DIRECTORY ${SYSROOT}/include/arch)
add_custom_command(OUTPUT ${tile_defines}
  COMMAND emit-tile-defines > ${tile_defines}
  DEPENDS emit-tile-defines
  COMMENT "Generating the constants of a tile"
  VERBATIM)
