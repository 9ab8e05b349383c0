# LLVM, Clang and LLD are not compiled. Debian's archives are linked again, with
# the few members that a patch touches compiled afresh.

# link_debian_archives(target archive...) links every member of each archive.
function(link_debian_archives target)
  foreach(archive ${ARGN})
    set_property(TARGET ${target} PROPERTY
      ARCHIVE_${archive} ${LLVM_LIBRARY_DIR}/lib${archive}.a)
    list(APPEND files $<TARGET_PROPERTY:${target},ARCHIVE_${archive}>)
  endforeach()
  target_link_libraries(${target} PRIVATE
    -Wl,--whole-archive ${files} -Wl,--no-whole-archive)
endfunction()

# replace_archive_members(target archive source...) compiles sources, named from
# the top of LLVM's tree, in place of their members. They form the object
# library <archive>Patched, which may be given more include folders.
function(replace_archive_members target archive)
  list(TRANSFORM ARGN PREPEND ${UPSTREAM}/ OUTPUT_VARIABLE sources)
  list(TRANSFORM ARGN REPLACE "^.*/([^/]+)$" "\\1.o" OUTPUT_VARIABLE members)
  add_library(${archive}Patched OBJECT ${sources})
  list(TRANSFORM sources REPLACE "/[^/]+$" "" OUTPUT_VARIABLE folders)
  target_include_directories(${archive}Patched PRIVATE ${folders})
  target_compile_options(${archive}Patched PRIVATE -w)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${archive}Patched>)

  set(original ${LLVM_LIBRARY_DIR}/lib${archive}.a)
  set(rest ${CMAKE_CURRENT_BINARY_DIR}/lib${archive}.a)
  add_custom_command(OUTPUT ${rest}
    COMMAND ${CMAKE_COMMAND} -E copy ${original} ${rest}.partial
    COMMAND ${CMAKE_AR} d ${rest}.partial ${members}
    COMMAND ${CMAKE_COMMAND} -E rename ${rest}.partial ${rest}
    DEPENDS ${original}
    COMMENT "Removing patched members from lib${archive}.a"
    VERBATIM)
  target_sources(${target} PRIVATE ${rest})
  set_property(TARGET ${target} PROPERTY ARCHIVE_${archive} ${rest})
endfunction()

# add_relinked_library(name REPLACES imported ARCHIVES archive...) makes a shared
# library that stands in for an imported one wherever that is linked.
function(add_relinked_library name)
  cmake_parse_arguments(ARG "" "REPLACES" "ARCHIVES" ${ARGN})
  add_library(${name} SHARED)
  link_debian_archives(${name} ${ARG_ARCHIVES})
  # The symbol version keeps a stock LLVM in the same process apart from ours.
  set(versions ${CMAKE_CURRENT_BINARY_DIR}/${name}.map)
  file(CONFIGURE OUTPUT ${versions} CONTENT "COLOSSUS_19 { global: *; };\n")
  target_link_options(${name} PRIVATE LINKER:--version-script=${versions}
    LINKER:-Bsymbolic-functions LINKER:--no-undefined LINKER:--gc-sections
    LINKER:-z,pack-relative-relocs)

  get_target_property(config ${ARG_REPLACES} IMPORTED_CONFIGURATIONS)
  set_target_properties(${ARG_REPLACES} PROPERTIES
    IMPORTED_LOCATION_${config} ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/lib${name}.so
    IMPORTED_SONAME_${config} lib${name}.so)
  add_dependencies(${ARG_REPLACES} ${name})
endfunction()
