# The parts of libpoplar throw exceptions, as Poplar's interface asks.
add_precompiled_header(poplarPrecompiled
  <llvm/ADT/DenseMap.h> <llvm/ADT/STLExtras.h> <llvm/ADT/StringExtras.h>
  <llvm/ADT/StringMap.h> <llvm/ADT/StringSet.h> <llvm/Support/Error.h>
  <llvm/Support/FormatVariadic.h> <llvm/Support/MemoryBuffer.h>
  <google/protobuf/extension_set.h> <google/protobuf/generated_message_util.h>
  <deque> <iostream> <map> <mutex> <numeric> <set> <sstream>)
target_compile_options(poplarPrecompiled PRIVATE -fexceptions)

# add_poplar_library(name source... LINK_LIBS lib...)
function(add_poplar_library name)
  add_colossus_library(${name} ${ARGN})
  use_precompiled_header(${name} poplarPrecompiled)
  # Clang blames us for what GCC 12's std::stable_sort uses.
  target_compile_options(${name} PRIVATE -fexceptions
    -Wno-deprecated-declarations)
  target_include_directories(${name} PUBLIC
    ${PROJECT_SOURCE_DIR}/ipu/poplar/include)
endfunction()

add_subdirectory(codelets)
add_subdirectory(link)
add_subdirectory(graph)
add_subdirectory(lower)
add_subdirectory(engine)
add_subdirectory(ops)
add_subdirectory(sdk)
