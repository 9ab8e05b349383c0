# cpack runs this between installing the files and packing them.

set(root ${CPACK_TEMPORARY_DIRECTORY})

# The builder's umask must not decide who can read the package.
execute_process(COMMAND chmod -R u=rwX,go=rX ${root} COMMAND_ERROR_IS_FATAL ANY)

# CPack can run dpkg-shlibdeps itself, but first spends half a minute asking
# `file` about each header.
set(toolchain ${root}/usr/lib/colossus-lldb)
file(GLOB binaries ${toolchain}/bin/* ${toolchain}/lib/*.so*
  ${toolchain}/sdk/lib/*.so)
foreach(binary ${binaries})
  if(IS_SYMLINK ${binary})
    list(REMOVE_ITEM binaries ${binary})
  endif()
endforeach()
# It expects a source package, and finds $ORIGIN from a DEBIAN folder.
file(WRITE ${CPACK_TOPLEVEL_DIRECTORY}/debian/control "")
file(MAKE_DIRECTORY ${root}/DEBIAN)
execute_process(
  COMMAND dpkg-shlibdeps -O --warnings=0 --ignore-missing-info ${binaries}
  WORKING_DIRECTORY ${CPACK_TOPLEVEL_DIRECTORY}
  OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE
  ERROR_VARIABLE messages RESULT_VARIABLE failed)
file(REMOVE_RECURSE ${root}/DEBIAN)
if(failed OR NOT found MATCHES "^shlibs:Depends=(.+)")
  message(FATAL_ERROR "Cannot find the package's libraries: ${messages}")
endif()
string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", ${CMAKE_MATCH_1}")
