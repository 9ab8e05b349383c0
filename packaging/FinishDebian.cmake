# Adds the libraries that the programs link to the .deb's dependencies. CPack can
# run dpkg-shlibdeps itself, but first spends half a minute asking `file` about
# each header.

list_binaries(binaries ${root}/usr/lib/colossus-lldb)
# It is loaded only under an MPI launcher, which brings the library.
list(FILTER binaries EXCLUDE REGEX "/ipu-openmpi\\.so$")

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
