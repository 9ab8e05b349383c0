# libc++, less what needs threads, locales or files. Most of it is headers.

set(libcxx ${UPSTREAM}/libcxx)
set(headers ${SYSROOT}/include/c++)
set(streams fstream iomanip iostream istream ostream sstream
  streambuf strstream syncstream)
list(JOIN streams "|" stream_names)
file(COPY ${libcxx}/include/ DESTINATION ${headers}
  REGEX "\\.(txt|in|modulemap)$" EXCLUDE
  REGEX "/include/(${stream_names})$" EXCLUDE)
foreach(name ${streams})
  file(CONFIGURE OUTPUT ${headers}/${name} CONTENT
    "#error \"a tile has no C++ streams; use <cstdio> instead of <${name}>\"\n")
endforeach()
configure_file(${libcxx}/vendor/llvm/default_assertion_handler.in
  ${headers}/__assertion_handler COPYONLY)

block()
  set(_LIBCPP_ABI_VERSION 1)
  set(_LIBCPP_ABI_NAMESPACE __1)
  set(_LIBCPP_HARDENING_MODE_DEFAULT _LIBCPP_HARDENING_MODE_NONE)
  set(_LIBCPP_PSTL_BACKEND_SERIAL ON)
  foreach(part FILESYSTEM LOCALIZATION MONOTONIC_CLOCK RANDOM_DEVICE THREADS
      TIME_ZONE_DATABASE VENDOR_AVAILABILITY_ANNOTATIONS)
    set(_LIBCPP_HAS_NO_${part} ON)
  endforeach()
  configure_file(${libcxx}/include/__config_site.in ${headers}/__config_site @ONLY)
endblock()

set(sources algorithm bind error_category exception hash memory
  new new_handler new_helpers stdexcept string system_error valarray)
list(TRANSFORM sources REPLACE ".+" "${libcxx}/src/\\0.cpp")
add_tile_objects(c++ SOURCES ${sources} ${CMAKE_CURRENT_SOURCE_DIR}/cxx/abort.cpp
  FLAGS -std=c++23 -Os -w -D_LIBCPP_BUILDING_LIBRARY
    -D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES -I${libcxx}/src
    -I${CMAKE_CURRENT_SOURCE_DIR})
add_tile_archive(c++)
