# What enable.sh puts in the search paths. It is a folder of its own, so that it
# hides none of the host's programs and libraries.

set(sdk ${PROJECT_BINARY_DIR}/sdk)
file(MAKE_DIRECTORY ${sdk}/bin ${sdk}/lib)

set(empty ${CMAKE_CURRENT_BINARY_DIR}/Empty.cpp)
file(CONFIGURE OUTPUT ${empty} CONTENT "")
add_library(poplar SHARED ${empty})
foreach(part IPUGraph IPUGraphLower IPUEngine IPUOps)
  target_sources(poplar PRIVATE $<TARGET_OBJECTS:${part}>)
endforeach()
target_link_libraries(poplar PRIVATE IPUEngine)
target_link_options(poplar PRIVATE LINKER:--no-undefined
  LINKER:--exclude-libs=ALL)
set_target_properties(poplar PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${sdk}/lib
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/../../lib)

# One library is all of them.
foreach(name poputil popops poplin popnn poprand popsparse gcl pvti)
  file(CREATE_LINK libpoplar.so ${sdk}/lib/lib${name}.so SYMBOLIC)
  file(CONFIGURE OUTPUT ${sdk}/lib/cmake/${name}/${name}-config.cmake CONTENT
    [[include("${CMAKE_CURRENT_LIST_DIR}/../poplar/poplarConfig.cmake")
]] @ONLY)
endforeach()

foreach(program clang clang++ ipu-arch-info ipu-run ipu-server lldb lldb-dap
    llvm-objdump offload-arch pop-objdump popc)
  string(REGEX REPLACE "^(ipu|llvm)-" "" name ${program})
  file(CREATE_LINK ../../bin/${program} ${sdk}/bin/ipu-${name} SYMBOLIC)
endforeach()
foreach(program pop-objdump popc)
  file(CREATE_LINK ../../bin/${program} ${sdk}/bin/${program} SYMBOLIC)
endforeach()

cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH poplar)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${poplar}
  ${poplar}/include/*)
foreach(header ${headers})
  configure_file(${poplar}/${header} ${sdk}/${header} COPYONLY)
endforeach()
include(EmptyHeaders.cmake)
configure_file(poplarConfig.cmake ${sdk}/lib/cmake/poplar/poplarConfig.cmake
  COPYONLY)
configure_file(enable.sh ${PROJECT_BINARY_DIR}/enable.sh COPYONLY)
