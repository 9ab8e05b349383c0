# cpack runs this between installing the files and packing them.

cmake_policy(VERSION 3.25)
set(root ${CPACK_TEMPORARY_DIRECTORY})

# list_binaries(result toolchain) lists the host's programs and libraries.
function(list_binaries result toolchain)
  file(GLOB binaries ${toolchain}/bin/* ${toolchain}/lib/*.so*
    ${toolchain}/lib/ipu-graph-runner ${toolchain}/sdk/lib/*.so)
  foreach(binary ${binaries})
    if(IS_SYMLINK ${binary})
      list(REMOVE_ITEM binaries ${binary})
    endif()
  endforeach()
  set(${result} ${binaries} PARENT_SCOPE)
endfunction()

if(CPACK_GENERATOR STREQUAL "DEB")
  include(${CMAKE_CURRENT_LIST_DIR}/FinishDebian.cmake)
else()
  include(${CMAKE_CURRENT_LIST_DIR}/FinishTarball.cmake)
endif()

# The builder's umask must not decide who can read the package.
execute_process(COMMAND chmod -R u=rwX,go=rX ${root} COMMAND_ERROR_IS_FATAL ANY)
