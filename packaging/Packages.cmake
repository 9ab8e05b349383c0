# The .deb that `cpack` makes, and the tarball that `cpack -G TGZ` does.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME colossus-lldb)
set(CPACK_PACKAGE_CONTACT "The Colossus LLDB maintainers" CACHE STRING
  "The package's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY
  "debugger, compiler and simulator for Graphcore's IPU")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION [[
Colossus LLDB treats the 1,472 tiles of an IPU as one program, and tells you
which tile hung or faulted, where, and why. It comes with a C and C++ compiler
and a simulated chip, so it needs no card and no closed library.]])
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_FILE_NAME
  colossus-lldb-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PYTHON_VERSION ${Python3_VERSION_MAJOR}.${Python3_VERSION_MINOR})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/FinishPackage.cmake)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
  ${CMAKE_CURRENT_SOURCE_DIR}/postinst ${CMAKE_CURRENT_SOURCE_DIR}/prerm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# That script adds the libraries. Users' scripts need the Python that LLDB
# embeds, and the Cpu device needs a compiler for the host.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "python3, python${CPACK_PYTHON_VERSION}, \
gcc | c-compiler, libc6-dev | libc-dev, pci.ids")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++ | c++-compiler")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "cmake, openmpi-bin, python3-matplotlib, python3-numpy")

include(CPack)
