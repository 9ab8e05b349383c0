set(tables ${PROJECT_SOURCE_DIR}/ipu/arch/tables)
set(records ${CMAKE_CURRENT_BINARY_DIR}/ColossusGenTables.td)
add_custom_command(OUTPUT ${records}
  COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${tables} ${Python3_EXECUTABLE} -B
    ${CMAKE_CURRENT_SOURCE_DIR}/emit_tables.py ${records}
  DEPENDS emit_tables.py ${tables}/tables.py ${tables}/instructions.tsv
    ${tables}/registers.tsv
  VERBATIM)

include_directories(${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
set(LLVM_TARGET_DEFINITIONS Colossus.td)
set(LLVM_TARGET_DEPENDS ${records})
tablegen(LLVM ColossusGenAsmWriter.inc -gen-asm-writer)
tablegen(LLVM ColossusGenCallingConv.inc -gen-callingconv)
tablegen(LLVM ColossusGenDAGISel.inc -gen-dag-isel)
tablegen(LLVM ColossusGenDisassemblerTables.inc -gen-disassembler)
tablegen(LLVM ColossusGenInstrInfo.inc -gen-instr-info)
tablegen(LLVM ColossusGenMCCodeEmitter.inc -gen-emitter)
tablegen(LLVM ColossusGenRegisterInfo.inc -gen-register-info)
tablegen(LLVM ColossusGenSearchableTables.inc -gen-searchable-tables)
tablegen(LLVM ColossusGenSubtargetInfo.inc -gen-subtarget)
add_custom_target(ColossusCommonTableGen DEPENDS ${TABLEGEN_OUTPUT})

add_precompiled_header(ColossusMCPrecompiled
  <llvm/BinaryFormat/ELF.h> <llvm/MC/MCAssembler.h> <llvm/MC/MCContext.h>
  <llvm/MC/MCELFStreamer.h> <llvm/MC/MCInstrInfo.h>
  <llvm/MC/MCParser/MCAsmParser.h> <llvm/MC/MCParser/MCTargetAsmParser.h>
  <llvm/MC/MCSubtargetInfo.h> <llvm/MC/TargetRegistry.h>)
add_colossus_library(LLVMColossusMC OBJECT
  AsmParser/ColossusAsmParser.cpp
  AsmParser/ColossusMatcher.cpp
  AsmParser/ColossusOperandParser.cpp
  Disassembler/ColossusDisassembler.cpp
  MCTargetDesc/ColossusAliases.cpp
  MCTargetDesc/ColossusAsmBackend.cpp
  MCTargetDesc/ColossusBaseInfo.cpp
  MCTargetDesc/ColossusELFObjectWriter.cpp
  MCTargetDesc/ColossusELFStreamer.cpp
  MCTargetDesc/ColossusFixupKinds.cpp
  MCTargetDesc/ColossusInstPrinter.cpp
  MCTargetDesc/ColossusLayoutChecker.cpp
  MCTargetDesc/ColossusMCAsmInfo.cpp
  MCTargetDesc/ColossusMCCodeEmitter.cpp
  MCTargetDesc/ColossusMCExpr.cpp
  MCTargetDesc/ColossusMCInstrAnalysis.cpp
  MCTargetDesc/ColossusMCTargetDesc.cpp
  MCTargetDesc/ColossusTargetStreamer.cpp
  TargetInfo/ColossusTargetInfo.cpp)
add_dependencies(LLVMColossusMC ColossusCommonTableGen)
use_precompiled_header(LLVMColossusMC ColossusMCPrecompiled)
target_link_libraries(LLVM-colossus PRIVATE LLVMColossusMC)

add_precompiled_header(ColossusCodeGenPrecompiled
  <llvm/CodeGen/MachineFrameInfo.h> <llvm/CodeGen/MachineInstrBuilder.h>
  <llvm/CodeGen/MachineRegisterInfo.h> <llvm/CodeGen/SelectionDAG.h>
  <llvm/CodeGen/TargetInstrInfo.h> <llvm/CodeGen/TargetLowering.h>
  <llvm/CodeGen/TargetSubtargetInfo.h> <llvm/IR/DiagnosticInfo.h>
  <llvm/IR/IntrinsicInst.h> <llvm/Target/TargetMachine.h>)
add_colossus_library(LLVMColossusCodeGen OBJECT
  ColossusABI.cpp
  ColossusAlignLoops.cpp
  ColossusAsmPrinter.cpp
  ColossusBuiltins.cpp
  ColossusBundler.cpp
  ColossusCoissue.cpp
  ColossusCostModel.cpp
  ColossusCountedLoops.cpp
  ColossusDebugArithmetic.cpp
  ColossusDebugValues.cpp
  ColossusDiagnoseUnsupported.cpp
  ColossusDotProducts.cpp
  ColossusEliminateAnd.cpp
  ColossusEndLoopVariables.cpp
  ColossusExpandBuiltins.cpp
  ColossusExpandIntrinsics.cpp
  ColossusFallbacks.cpp
  ColossusFoldBuiltins.cpp
  ColossusFrameLowering.cpp
  ColossusISelActions.cpp
  ColossusISelDAGToDAG.cpp
  ColossusISelLowering.cpp
  ColossusISelLoweringAsm.cpp
  ColossusISelLoweringBuiltins.cpp
  ColossusISelLoweringCall.cpp
  ColossusISelLoweringMemory.cpp
  ColossusInferAlignment.cpp
  ColossusInlining.cpp
  ColossusInstrInfo.cpp
  ColossusIntrinsicCalls.cpp
  ColossusIterations.cpp
  ColossusKeepArrayAddresses.cpp
  ColossusKeepInputs.cpp
  ColossusLaunchValues.cpp
  ColossusLibmCalls.cpp
  ColossusLoopBounds.cpp
  ColossusLoopConversion.cpp
  ColossusLoopCopy.cpp
  ColossusLoopHooks.cpp
  ColossusLoopIndices.cpp
  ColossusLoopOverlap.cpp
  ColossusLoopValues.cpp
  ColossusLostAssignments.cpp
  ColossusMachineScheduler.cpp
  ColossusMarkStretches.cpp
  ColossusMovedCode.cpp
  ColossusNarrowLoads.cpp
  ColossusPassBuilder.cpp
  ColossusPipelineSchedule.cpp
  ColossusPipeliner.cpp
  ColossusPointerCalls.cpp
  ColossusPostIncrement.cpp
  ColossusRegisterInfo.cpp
  ColossusReuseZero.cpp
  ColossusSlotValues.cpp
  ColossusStackVariables.cpp
  ColossusSteppedValues.cpp
  ColossusStretches.cpp
  ColossusStrictFloat.cpp
  ColossusSubtarget.cpp
  ColossusSunkCode.cpp
  ColossusTargetMachine.cpp
  ColossusTrackStores.cpp
  ColossusVariableTrail.cpp)
add_dependencies(LLVMColossusCodeGen ColossusCommonTableGen)
target_link_libraries(LLVMColossusCodeGen PRIVATE LLVMColossusMC)
use_precompiled_header(LLVMColossusCodeGen ColossusCodeGenPrecompiled)
target_link_libraries(LLVM-colossus PRIVATE LLVMColossusCodeGen)
