# Adds to an installed tree all that it needs of this system, except glibc.

set(toolchain ${root}/lib/colossus-lldb)
set(notices ${root}/share/doc/colossus-lldb/bundled)
find_program(PATCHELF patchelf REQUIRED)

function(run)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\n" ";" output "${output}")
  return(PROPAGATE output)
endfunction()

# bundle(file copy) copies a file of the system, and notes that it did.
function(bundle file copy)
  cmake_path(GET copy PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  file(REAL_PATH ${file} file)
  file(COPY_FILE ${file} ${copy})
  # dpkg knows some files by the path that they had before /usr was merged.
  string(REGEX REPLACE "^/usr" "*" pattern ${file})
  set_property(GLOBAL APPEND PROPERTY BUNDLED ${pattern})
endfunction()

include(${CMAKE_CURRENT_LIST_DIR}/BundlePython.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/BundleLibraries.cmake)
bundle(/usr/share/misc/pci.ids ${toolchain}/share/pci.ids)

# The notices of each package that a file came from, and its source's name.
get_property(patterns GLOBAL PROPERTY BUNDLED)
run(dpkg-query --search ${patterns})
list(TRANSFORM output REPLACE ": .*" "" OUTPUT_VARIABLE packages)
list(APPEND packages ${python_packages})
list(REMOVE_DUPLICATES packages)
file(COPY /usr/share/common-licenses DESTINATION ${notices})
foreach(package ${packages})
  string(REGEX REPLACE ":.*" "" name ${package})
  file(COPY_FILE /usr/share/doc/${name}/copyright ${notices}/copyright.${name})
endforeach()
execute_process(COMMAND dpkg-query --show --showformat
    [[${Package}: https://snapshot.debian.org/package/${source:Package}/${source:Version}/\n]]
    ${packages}
  OUTPUT_FILE ${notices}/sources COMMAND_ERROR_IS_FATAL ANY)
