# libipu-jit.so, which the simulator loads once a program has hot code.

# The instructions' definitions again, as bitcode for the translator to inline.
get_target_property(definitions IPUSim SOURCES)
list(FILTER definitions INCLUDE REGEX "^isa/")
list(TRANSFORM definitions PREPEND ${PROJECT_SOURCE_DIR}/ipu/sim/)
add_colossus_library(IPUSnippets OBJECT ${definitions} Snippets.cpp Snippets.h
  LINK_LIBS IPUSim)
target_compile_options(IPUSnippets PRIVATE -DIPU_BITCODE -DNDEBUG -emit-llvm -O2 -g0
  -march=x86-64-v3 -fno-sanitize=all)

add_colossus_library(IPUPasses RunPasses.cpp LINK_LIBS LLVM)
add_colossus_executable(ipu-prepare-snippets ipu-prepare-snippets.cpp Snippets.h
  LINK_LIBS IPUPasses)
set_target_properties(ipu-prepare-snippets PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT Snippets.inc
  COMMAND ipu-prepare-snippets Snippets.inc $<TARGET_OBJECTS:IPUSnippets>
  DEPENDS ipu-prepare-snippets IPUSnippets $<TARGET_OBJECTS:IPUSnippets>
  COMMENT "Preparing the instructions for translation"
  COMMAND_EXPAND_LISTS VERBATIM)

add_colossus_library(ipu-jit MODULE
  Emitter.cpp
  FrameAccesses.cpp
  OrcCompiler.cpp
  ShadowContext.cpp
  Snippets.h
  Snippets.inc

  LINK_LIBS IPUPasses IPUSim)
# The layouts of LLVM's classes must be Debian's, and the time goes in LLVM.
foreach(target IPUPasses ipu-prepare-snippets ipu-jit)
  target_compile_options(${target} PRIVATE -DNDEBUG $<$<CONFIG:Release>:-O1>)
endforeach()
foreach(name OrcJIT JITLink X86CodeGen X86Desc X86Info)
  target_link_libraries(ipu-jit PRIVATE ${LLVM_LIBRARY_DIR}/libLLVM${name}.a)
endforeach()
target_link_options(ipu-jit PRIVATE LINKER:--exclude-libs=ALL
  LINKER:--gc-sections LINKER:-z,pack-relative-relocs)

# Whatever can open a simulator needs it, and finds it beside LLVM's library.
add_dependencies(IPUSimulated ipu-jit)
