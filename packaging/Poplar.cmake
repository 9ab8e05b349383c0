# enable.sh, and the folder that it brings in. Its links are relative.

install(FILES ${PROJECT_BINARY_DIR}/enable.sh DESTINATION ${TOOLCHAIN})
install(DIRECTORY ${PROJECT_BINARY_DIR}/sdk DESTINATION ${TOOLCHAIN}
  PATTERN libpoplar.so EXCLUDE)
install(TARGETS poplar LIBRARY DESTINATION ${TOOLCHAIN}/sdk/lib)

set_target_properties(ipu-graph-runner PROPERTIES
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
install(TARGETS ipu-graph-runner RUNTIME DESTINATION ${TOOLCHAIN}/lib)
