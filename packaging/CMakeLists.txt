# What `cmake --install` and `cpack` make; docs/installing.md shows the layout.

# The toolchain has the shape of the build folder, so that its programs find
# each other's files by the same relative paths in both.
set(TOOLCHAIN lib/colossus-lldb)
set(CMAKE_PACKAGE lib/cmake/IPU)
set(DOCS share/doc/colossus-lldb)

include(Programs.cmake)
include(AccessLibrary.cmake)
include(Poplar.cmake)
include(Manual.cmake)
include(Packages.cmake)
