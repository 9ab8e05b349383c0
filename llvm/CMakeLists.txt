# One LLVM library for every tool, with Colossus as its only back end. Targets
# link it by upstream's name, LLVM.
set(components
  AggressiveInstCombine Analysis AsmParser AsmPrinter BinaryFormat BitReader
  BitWriter BitstreamReader CFGuard CodeGen CodeGenData CodeGenTypes Core
  Coroutines Coverage DebugInfoBTF DebugInfoCodeView DebugInfoDWARF
  DebugInfoMSF DebugInfoPDB Demangle ExecutionEngine Extensions FrontendDriver
  FrontendHLSL FrontendOffloading FrontendOpenMP GlobalISel HipStdPar IRPrinter
  IRReader InstCombine Instrumentation LTO Linker MC MCDisassembler MCJIT
  MCParser MIRParser ObjCARCOpts Object Option OrcShared OrcTargetProcess Passes
  ProfileData Remarks RuntimeDyld ScalarOpts SelectionDAG Support Symbolize
  Target TargetParser TextAPI TextAPIBinaryReader TransformUtils Vectorize
  WindowsDriver ipo)
list(TRANSFORM components PREPEND LLVM)
add_relinked_library(LLVM-colossus REPLACES LLVM ARCHIVES ${components})
target_link_libraries(LLVM-colossus PRIVATE z zstd)

add_colossus_library(LLVMNoPolly OBJECT tools/llvm-shlib/NoPolly.cpp)
target_link_libraries(LLVM-colossus PRIVATE LLVMNoPolly)

# Z3Solver.cpp and Host.cpp have no patch: they follow our llvm-config.h.
replace_archive_members(LLVM-colossus LLVMSupport
  llvm/lib/Support/Z3Solver.cpp)
replace_archive_members(LLVM-colossus LLVMTargetParser
  llvm/lib/TargetParser/Host.cpp
  llvm/lib/TargetParser/Triple.cpp)
replace_archive_members(LLVM-colossus LLVMObject
  llvm/lib/Object/ELF.cpp
  llvm/lib/Object/ELFObjectFile.cpp
  llvm/lib/Object/RelocationResolver.cpp)
# This has no patch, but holds copies of ELFObjectFile.h's templates.
replace_archive_members(LLVM-colossus LLVMRuntimeDyld
  llvm/lib/ExecutionEngine/RuntimeDyld/RuntimeDyldELF.cpp)
set_upstream_options(LLVMRuntimeDyldPatched)

replace_archive_members(LLVM-colossus LLVMMCParser
  llvm/lib/MC/MCParser/AsmLexer.cpp
  llvm/lib/MC/MCParser/AsmParser.cpp)

replace_archive_members(LLVM-colossus LLVMCodeGen
  llvm/lib/CodeGen/AssignmentTrackingAnalysis.cpp
  llvm/lib/CodeGen/LiveDebugValues/InstrRefBasedImpl.cpp
  llvm/lib/CodeGen/LiveDebugVariables.cpp
  llvm/lib/CodeGen/RegisterCoalescer.cpp)
set_upstream_options(LLVMCodeGenPatched)
replace_archive_members(LLVM-colossus LLVMAsmPrinter
  llvm/lib/CodeGen/AsmPrinter/DwarfDebug.cpp)
set_upstream_options(LLVMAsmPrinterPatched)
replace_archive_members(LLVM-colossus LLVMSelectionDAG
  llvm/lib/CodeGen/SelectionDAG/ScheduleDAGSDNodes.cpp
  llvm/lib/CodeGen/SelectionDAG/SelectionDAGBuilder.cpp)
set_upstream_options(LLVMSelectionDAGPatched)
replace_archive_members(LLVM-colossus LLVMScalarOpts
  llvm/lib/Transforms/Scalar/LoopStrengthReduce.cpp
  llvm/lib/Transforms/Scalar/SROA.cpp)
set_upstream_options(LLVMScalarOptsPatched)
replace_archive_members(LLVM-colossus LLVMTransformUtils
  llvm/lib/Transforms/Utils/Local.cpp
  llvm/lib/Transforms/Utils/LoopRotationUtils.cpp
  llvm/lib/Transforms/Utils/LoopUtils.cpp
  llvm/lib/Transforms/Utils/SimplifyCFG.cpp)
set_upstream_options(LLVMTransformUtilsPatched)
replace_archive_members(LLVM-colossus LLVMVectorize
  llvm/lib/Transforms/Vectorize/LoopVectorize.cpp)
set_upstream_options(LLVMVectorizePatched)

add_subdirectory(lib/Target/Colossus)
add_subdirectory(tools/llc)
add_subdirectory(tools/llvm-ar)
add_subdirectory(tools/llvm-mc)
add_subdirectory(tools/llvm-objdump)
add_subdirectory(tools/offload-arch)
