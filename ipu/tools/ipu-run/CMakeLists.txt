set(LLVM_TARGET_DEFINITIONS Options.td)
tablegen(LLVM Options.inc -gen-opt-parser-defs)
add_public_tablegen_target(IPURunOptions)

add_colossus_executable(ipu-run
  ArrayJob.cpp
  Cancellation.cpp
  CheckOptions.cpp
  Debug.cpp
  FieldOptions.cpp
  HostJob.cpp
  Options.cpp
  Output.cpp
  Rerun.cpp
  Results.cpp
  Run.cpp
  RunOnCpu.cpp
  StatusLine.cpp
  VertexJob.cpp
  ipu-run.cpp

  LINK_LIBS IPUAnalysis IPUCore IPUHost IPULink IPULocal IPULower IPUPage
    IPUPod)
use_precompiled_header(ipu-run ipuPrecompiled)
add_dependencies(ipu-run IPURunOptions)
target_compile_definitions(ipu-run PRIVATE COLOSSUS_VERSION="${PROJECT_VERSION}")
