set(LLVM_TARGET_DEFINITIONS Options.td)
tablegen(LLVM Options.inc -gen-opt-parser-defs)
add_public_tablegen_target(PopcOptions)

add_colossus_executable(popc Options.cpp popc.cpp LINK_LIBS IPUCodelets)
add_dependencies(popc PopcOptions)
add_colossus_executable(pop-objdump pop-objdump.cpp LINK_LIBS IPUImage)
foreach(tool popc pop-objdump)
  target_compile_definitions(${tool} PRIVATE
    COLOSSUS_VERSION="${PROJECT_VERSION}")
endforeach()
