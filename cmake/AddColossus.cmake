# Functions that declare our targets.

# Marks a target as our own code: strict warnings, and "ipu/..." includes of the
# layers that it links.
function(set_colossus_options target)
  set_property(GLOBAL APPEND PROPERTY COLOSSUS_TARGETS ${target})
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wno-unused-parameter -Werror)
  target_include_directories(${target} PRIVATE
    ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
endfunction()

# add_colossus_library(name [OBJECT] source... [LINK_LIBS lib...])
function(add_colossus_library name)
  cmake_parse_arguments(ARG "" "" "LINK_LIBS" ${ARGN})
  add_library(${name} ${ARG_UNPARSED_ARGUMENTS})
  set_colossus_options(${name})
  target_link_libraries(${name} PUBLIC ${ARG_LINK_LIBS})
endfunction()

# add_colossus_executable(name source... [LINK_LIBS lib...])
function(add_colossus_executable name)
  cmake_parse_arguments(ARG "" "" "LINK_LIBS" ${ARGN})
  add_executable(${name} ${ARG_UNPARSED_ARGUMENTS})
  set_colossus_options(${name})
  target_link_libraries(${name} PRIVATE ${ARG_LINK_LIBS})
endfunction()

# Upstream's code is not ours to fix, and -O1 compiles it much sooner.
function(set_upstream_options target)
  target_compile_options(${target} PRIVATE -w $<$<CONFIG:Release>:-O1>)
endfunction()

# add_precompiled_header(name <header>...) declares a header that targets share
# through use_precompiled_header. Their language options must be the same.
function(add_precompiled_header name)
  set(empty ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  file(CONFIGURE OUTPUT ${empty} CONTENT "")
  add_library(${name} OBJECT ${empty})
  target_precompile_headers(${name} PRIVATE ${ARGN})
  # An upgraded package's headers keep their old dates. Ninja would miss them,
  # and Clang would then refuse the stale result, so the command has to change.
  set(packages /var/lib/dpkg/status)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${packages})
  file(TIMESTAMP ${packages} installed "%s")
  target_compile_options(${name} PRIVATE -frandom-seed=${installed})
  # ccache hashes this in place of the header's bytes, which vary by checkout.
  # What went into the header is among each user's own dependencies.
  file(CONFIGURE CONTENT "${ARGN}" OUTPUT
    ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.dir/cmake_pch.hxx.pch.sum)
endfunction()

function(use_precompiled_header target header)
  target_precompile_headers(${target} REUSE_FROM ${header})
endfunction()
