# For find_package(poplar). Each of Poplar's libraries is a target of its name.

get_filename_component(POPLAR_ROOT "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(POPLAR_INCLUDE_DIR "${POPLAR_ROOT}/include")
set(POPLAR_LIBRARY "${POPLAR_ROOT}/lib/libpoplar.so")
set(POPC_EXECUTABLE "${POPLAR_ROOT}/bin/popc")

foreach(poplar_name poplar poputil popops poplin popnn poprand popsparse gcl pvti)
  if(NOT TARGET ${poplar_name})
    add_library(${poplar_name} SHARED IMPORTED)
    set_target_properties(${poplar_name} PROPERTIES
      IMPORTED_LOCATION "${POPLAR_LIBRARY}"
      INTERFACE_INCLUDE_DIRECTORIES "${POPLAR_INCLUDE_DIR}")
  endif()
endforeach()
unset(poplar_name)
