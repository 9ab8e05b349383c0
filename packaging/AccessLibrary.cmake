# IPU::Access, for find_package(IPU). It is one shared library, and comes with
# the headers of LLVM that ours include, so that its users need no -dev package.

set(empty ${CMAKE_CURRENT_BINARY_DIR}/Empty.cpp)
file(CONFIGURE OUTPUT ${empty} CONTENT "")
add_library(ipu-access SHARED ${empty})
foreach(layer IPUSupport IPUArch IPUVertex IPUGraphMessages IPUImage IPUAccess
    IPUControl IPUCard IPUSim IPUSimulated IPULocal IPUWire IPURemote)
  target_sources(ipu-access PRIVATE $<TARGET_OBJECTS:${layer}>)
endforeach()
target_link_libraries(ipu-access PRIVATE $<BUILD_INTERFACE:IPURemote>
  INTERFACE LLVM-colossus)
target_link_options(ipu-access PRIVATE LINKER:--no-undefined)
target_compile_features(ipu-access INTERFACE cxx_std_17)
set_target_properties(ipu-access PROPERTIES EXPORT_NAME Access
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
set_target_properties(LLVM-colossus PROPERTIES EXPORT_NAME LLVM)

set(include ${TOOLCHAIN}/include)
install(TARGETS ipu-access EXPORT IPU
  LIBRARY DESTINATION ${TOOLCHAIN}/lib INCLUDES DESTINATION ${include})

foreach(folder access arch image support)
  file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/ipu/${folder}/*.h)
  install(FILES ${headers} DESTINATION ${include}/ipu/${folder})
endforeach()
foreach(name Channel Remote ServerAddress)
  install(FILES ${PROJECT_SOURCE_DIR}/ipu/access/remote/${name}.h
    DESTINATION ${include}/ipu/access/remote)
endforeach()
foreach(name PlacedVertex VertexClass VertexMap)
  install(FILES ${PROJECT_SOURCE_DIR}/ipu/vertex/${name}.h
    DESTINATION ${include}/ipu/vertex)
endforeach()
install(FILES ${PROJECT_BINARY_DIR}/ipu/arch/Instructions.inc
  ${PROJECT_BINARY_DIR}/ipu/arch/Registers.inc DESTINATION ${include}/ipu/arch)

set(llvm ${UPSTREAM}/llvm/include)
install(DIRECTORY ${llvm}/llvm/ADT ${llvm}/llvm/Support
  DESTINATION ${include}/llvm PATTERN CMakeLists.txt EXCLUDE)
install(FILES ${LLVM_INCLUDE_DIR}/llvm/Config/abi-breaking.h
  ${PROJECT_BINARY_DIR}/include/llvm/Config/llvm-config.h
  DESTINATION ${include}/llvm/Config)
foreach(name DataTypes Error ExternC Types)
  install(FILES ${llvm}/llvm-c/${name}.h DESTINATION ${include}/llvm-c)
endforeach()

install(EXPORT IPU NAMESPACE IPU:: FILE IPUConfig.cmake
  DESTINATION ${CMAKE_PACKAGE})
include(CMakePackageConfigHelpers)
write_basic_package_version_file(IPUConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/IPUConfigVersion.cmake
  DESTINATION ${CMAKE_PACKAGE})
