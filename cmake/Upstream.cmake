# Finds Debian's LLVM, and lays its patched source out in UPSTREAM.

if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
  set(cache_home "$ENV{XDG_CACHE_HOME}")
else()
  set(cache_home "$ENV{HOME}/.cache")
endif()
set(COLOSSUS_CACHE "${cache_home}/colossus-lldb" CACHE PATH
  "Where checkouts share LLVM's source and compiled objects")
set(COLOSSUS_LLVM_SOURCE "" CACHE PATH
  "Debian's unpacked llvm-toolchain-19 source; fetched if empty")

# Another Python may come first on PATH, and LLDB embeds Debian's.
set(Python3_EXECUTABLE /usr/bin/python3 CACHE FILEPATH "Python interpreter")
find_package(Python3 REQUIRED)
set(LLVM_DIR /usr/lib/llvm-19/lib/cmake/llvm CACHE PATH "LLVM's CMake package")
set(Clang_DIR /usr/lib/llvm-19/lib/cmake/clang CACHE PATH "Clang's CMake package")
find_package(LLVM 19.1.7 EXACT REQUIRED CONFIG)
find_package(Clang REQUIRED CONFIG)
list(APPEND CMAKE_MODULE_PATH ${LLVM_CMAKE_DIR})
set(LLVM_TABLEGEN_EXE ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen)
include(AddLLVM)
include(TableGen)

set(UPSTREAM ${PROJECT_BINARY_DIR}/upstream)
file(GLOB patches CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*/patches/*.patch
  ${PROJECT_SOURCE_DIR}/*/patches/*/*.patch)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${patches})
execute_process(
  COMMAND ${Python3_EXECUTABLE} ${PROJECT_SOURCE_DIR}/scripts/upstream
    --tree ${UPSTREAM} prepare --cache ${COLOSSUS_CACHE}
    "--source=${COLOSSUS_LLVM_SOURCE}"
  RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "Cannot prepare LLVM's source; the cause is above.")
endif()

# Debian's configuration, with Colossus as the only target and the default one.
set(config_dir ${PROJECT_BINARY_DIR}/include/llvm/Config)
set(LLVM_ENUM_TARGETS "LLVM_TARGET(Colossus)")
set(LLVM_ENUM_ASM_PARSERS "LLVM_ASM_PARSER(Colossus)")
set(LLVM_ENUM_ASM_PRINTERS "LLVM_ASM_PRINTER(Colossus)")
set(LLVM_ENUM_DISASSEMBLERS "LLVM_DISASSEMBLER(Colossus)")
foreach(list Targets AsmParsers AsmPrinters Disassemblers TargetMCAs)
  configure_file(${UPSTREAM}/llvm/include/llvm/Config/${list}.def.in
    ${config_dir}/${list}.def)
endforeach()
file(READ ${LLVM_INCLUDE_DIR}/llvm/Config/llvm-config.h config)
string(REGEX REPLACE "#define LLVM_(NATIVE_|WITH_Z3)[^\n]*" "" config "${config}")
string(REGEX REPLACE "(#define LLVM_DEFAULT_TARGET_TRIPLE)[^\n]*"
  "\\1 \"colossus-graphcore-unknown-elf\"" config "${config}")
file(CONFIGURE OUTPUT ${config_dir}/llvm-config.h CONTENT "${config}" @ONLY)
# Debian leaves out the private header; the files that we compile need no more.
file(CONFIGURE OUTPUT ${config_dir}/config.h
  CONTENT "#include <llvm/Config/llvm-config.h>\n#define HAVE_UNISTD_H 1\n")

# Patched headers come before Debian's, which add the generated ones.
include_directories(SYSTEM
  ${PROJECT_BINARY_DIR}/include
  ${PROJECT_SOURCE_DIR}/llvm/include
  ${UPSTREAM}/llvm/include
  ${UPSTREAM}/clang/include
  ${LLVM_INCLUDE_DIR})
