set(source ${UPSTREAM}/llvm/tools/llvm-objdump)
foreach(options ObjdumpOpts OtoolOpts)
  set(LLVM_TARGET_DEFINITIONS ${source}/${options}.td)
  tablegen(LLVM ${options}.inc -gen-opt-parser-defs)
endforeach()

set(TOOL_NAME llvm_objdump)
configure_file(${LLVM_CMAKE_DIR}/llvm-driver-template.cpp.in
  llvm-objdump-driver.cpp)

file(GLOB sources ${source}/*.cpp)
add_executable(colossus-llvm-objdump ${sources} llvm-objdump-driver.cpp
  NoCurl.cpp ${TABLEGEN_OUTPUT})
# Most of it is for other formats, and a tile's code is small.
target_compile_options(colossus-llvm-objdump PRIVATE -w -O0)
target_include_directories(colossus-llvm-objdump PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(colossus-llvm-objdump PRIVATE
  ${LLVM_LIBRARY_DIR}/libLLVMDebuginfod.a LLVM)
set_source_files_properties(NoCurl.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
  INCLUDE_DIRECTORIES ${UPSTREAM}/llvm/lib)

add_precompiled_header(objdumpPrecompiled
  <llvm/DebugInfo/DWARF/DWARFContext.h> <llvm/MC/TargetRegistry.h>
  <llvm/Object/Archive.h> <llvm/Object/COFF.h> <llvm/Object/ELFObjectFile.h>
  <llvm/Object/MachO.h>)
target_compile_options(objdumpPrecompiled PRIVATE -O0)
use_precompiled_header(colossus-llvm-objdump objdumpPrecompiled)
set_target_properties(colossus-llvm-objdump PROPERTIES OUTPUT_NAME llvm-objdump)
# It declares an EnumEntry of its own.
set_source_files_properties(${source}/COFFDump.cpp PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON)
