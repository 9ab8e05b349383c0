# Rules that compile for a tile, with the clang of this build.

set(SYSROOT ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/colossus)
file(MAKE_DIRECTORY ${SYSROOT}/lib)

# Objects depend on what the compiler is, not on when it was linked, so that
# Ninja and ccache both keep them until it really changes.
set(compiler_identity ${CMAKE_CURRENT_BINARY_DIR}/compiler.sha1)
add_custom_command(OUTPUT ${compiler_identity}
  COMMAND ${CMAKE_COMMAND} -E sha1sum
    bin/clang lib/libclang-cpp-colossus.so lib/libLLVM-colossus.so
    > ${compiler_identity}.new
  COMMAND ${CMAKE_COMMAND} -E copy_if_different
    ${compiler_identity}.new ${compiler_identity}
  DEPENDS clang-driver clang-cpp-colossus LLVM-colossus
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
  COMMENT "Identifying the tile compiler"
  VERBATIM)

file(GLOB_RECURSE our_headers CONFIGURE_DEPENDS *.h *.inc)

# compile_for_tile(object source flag...)
function(compile_for_tile object source)
  # Paths are relative so that no object holds the name of the checkout.
  file(RELATIVE_PATH input ${PROJECT_BINARY_DIR} ${source})
  file(RELATIVE_PATH output ${PROJECT_BINARY_DIR} ${object})
  # ccache needs the list of headers, but Ninja can do without it.
  string(MAKE_C_IDENTIFIER ${output} depfile)
  set(depfile ${CMAKE_CURRENT_BINARY_DIR}/${depfile}.d)
  if(NOT source MATCHES "\\.S$")
    set(mode -mboth)
    if(NOT ONCE IN_LIST ARGN)
      list(APPEND mode -Xclang -target-feature -Xclang +twins)
    endif()
  endif()
  list(REMOVE_ITEM ARGN ONCE)
  # One runtime serves every CPU, since the later ones run ipu1's instructions.
  add_custom_command(OUTPUT ${object}
    COMMAND env CCACHE_COMPILERCHECK=none CCACHE_EXTRAFILES=${compiler_identity}
      ${COLOSSUS_CCACHE} bin/clang ${mode} -march=ipu1 -mllvm -colossus-any-arch
      -fno-builtin ${ARGN} -MD -MF ${depfile}
      -c ${input} -o ${output}
    DEPENDS ${source} ${compiler_identity} ${our_headers}
    WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
    COMMENT "Building tile object ${output}"
    VERBATIM)
endfunction()

# add_tile_objects(library [AS name] FLAGS flag... SOURCES source...)
#
# A function that takes or returns a float is built twice, under its own name for
# workers and as __supervisor_NAME, unless ONCE is among the flags. AS names the
# object of a source that is compiled in several ways.
function(add_tile_objects library)
  cmake_parse_arguments(ARG "" "AS" "FLAGS;SOURCES" ${ARGN})
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${library})
  file(MAKE_DIRECTORY ${folder})
  foreach(source ${ARG_SOURCES})
    cmake_path(GET source STEM name)
    if(ARG_AS)
      set(name ${ARG_AS})
    endif()
    compile_for_tile(${folder}/${name}.o ${source} ${ARG_FLAGS})
    set_property(DIRECTORY APPEND PROPERTY OBJECTS_${library} ${name}.o)
  endforeach()
endfunction()

# add_tile_archive(library) gathers the objects that were added to it.
function(add_tile_archive library)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${library})
  set(archive ${SYSROOT}/lib/lib${library}.a)
  get_property(objects DIRECTORY PROPERTY OBJECTS_${library})
  list(TRANSFORM objects PREPEND ${folder}/ OUTPUT_VARIABLE paths)
  add_custom_command(OUTPUT ${archive}
    COMMAND ${CMAKE_COMMAND} -E rm -f ${archive}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-ar qcs ${archive} ${objects}
    DEPENDS ${paths}
    WORKING_DIRECTORY ${folder}
    COMMENT "Linking tile library lib${library}.a"
    VERBATIM)
  set_property(DIRECTORY APPEND PROPERTY TILE_ARCHIVES ${archive})
endfunction()

# select_sources(result folder [EXCEPT regex...]) lists a folder's C files, less
# those whose name, without its suffix, matches.
function(select_sources result folder)
  cmake_parse_arguments(ARG "" "" "EXCEPT" ${ARGN})
  file(GLOB sources RELATIVE ${folder} ${folder}/*.c)
  foreach(pattern ${ARG_EXCEPT})
    list(FILTER sources EXCLUDE REGEX "^(${pattern})\\.c$")
  endforeach()
  list(TRANSFORM sources PREPEND ${folder}/)
  set(${result} ${sources} PARENT_SCOPE)
endfunction()
