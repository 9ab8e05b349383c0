# The programs, and the files that they read.

# install_binaries(search-path target...) links targets with the search path
# that they keep when installed. It is relative, so that the tree can be moved.
function(install_binaries search_path)
  set_target_properties(${ARGN} PROPERTIES
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "${search_path}")
  install(TARGETS ${ARGN}
    RUNTIME DESTINATION ${TOOLCHAIN}/bin LIBRARY DESTINATION ${TOOLCHAIN}/lib)
endfunction()

# install_link(path text) installs a symbolic link.
function(install_link path text)
  cmake_path(GET path PARENT_PATH folder)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/links/${folder})
  file(CREATE_LINK ${text} ${CMAKE_CURRENT_BINARY_DIR}/links/${path} SYMBOLIC)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/links/${path} DESTINATION ${folder})
endfunction()

install_binaries($ORIGIN/../lib
  clang-driver colossus-llc colossus-llvm-ar colossus-llvm-mc
  colossus-llvm-objdump ipu-arch-info ipu-run ipu-server lld lldb lldb-argdumper
  lldb-dap offload-arch pop-objdump popc)
install_binaries($ORIGIN clang-cpp-colossus)
foreach(module ipu-jit ipu-openmpi)
  if(TARGET ${module})
    install_binaries($ORIGIN ${module})
  endif()
endforeach()
# Python loads it through a link in lib/python3/site-packages/lldb.
install_binaries("$ORIGIN;$ORIGIN/../../.." liblldb)
install(TARGETS LLVM-colossus EXPORT IPU DESTINATION ${TOOLCHAIN}/lib)

install_link(${TOOLCHAIN}/bin/clang++ clang)
install_link(${TOOLCHAIN}/bin/llvm-ranlib llvm-ar)
install_link(${TOOLCHAIN}/bin/amdgpu-offload-arch offload-arch)
install_link(${TOOLCHAIN}/bin/nvidia-arch offload-arch)

set(built ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
install(DIRECTORY ${built}/clang ${built}/colossus ${built}/ipu-host
  DESTINATION ${TOOLCHAIN}/lib)
set(python ${LLDB_PYTHON_RELATIVE_PATH})
install(DIRECTORY ${PROJECT_BINARY_DIR}/${python}/lldb
  ${PROJECT_SOURCE_DIR}/lldb/python/lldb_ipu
  DESTINATION ${TOOLCHAIN}/${python} PATTERN __pycache__ EXCLUDE)

# On PATH, every name starts with ipu-, so that none hides a system's tool.
foreach(program clang clang++ ipu-arch-info ipu-run ipu-server lldb lldb-dap
    llvm-objdump offload-arch pop-objdump popc)
  string(REGEX REPLACE "^(ipu|llvm)-" "" name ${program})
  install_link(bin/ipu-${name} ../${TOOLCHAIN}/bin/${program})
endforeach()

install(FILES cmake/Toolchain.cmake DESTINATION ${CMAKE_PACKAGE})
