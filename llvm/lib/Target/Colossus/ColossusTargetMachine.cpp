//===-- ColossusTargetMachine.cpp -----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ColossusTargetMachine.h"
#include "Colossus.h"
#include "ColossusFallbacks.h"
#include "ColossusKeepInputs.h"
#include "ColossusLoopVariables.h"
#include "ColossusMachineFunctionInfo.h"
#include "ColossusPointerCalls.h"
#include "ColossusStackVariables.h"
#include "ColossusStretches.h"
#include "ColossusTargetObjectFile.h"
#include "ColossusTargetTransformInfo.h"
#include "TargetInfo/ColossusTargetInfo.h"
#include "llvm/Analysis/ScopedNoAliasAA.h"
#include "llvm/Analysis/TypeBasedAliasAnalysis.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Transforms/Scalar.h"
#include "llvm/Transforms/Utils.h"
#include "llvm/Transforms/Vectorize/LoadStoreVectorizer.h"

using namespace llvm;

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeColossusTarget() {
  RegisterTargetMachine<ColossusTargetMachine> X(getTheColossusTarget());
  PassRegistry &Registry = *PassRegistry::getPassRegistry();
  initializeColossusBundlerPass(Registry);
  initializeColossusCountedLoopsPass(Registry);
  initializeColossusDAGToDAGISelLegacyPass(Registry);
  initializeColossusDebugArithmeticPass(Registry);
  initializeColossusDebugValuesPass(Registry);
  initializeColossusDiagnoseUnsupportedPass(Registry);
  initializeColossusEliminateAndPass(Registry);
  initializeColossusExpandBuiltinsPass(Registry);
  initializeColossusExpandIntrinsicsPass(Registry);
  initializeColossusFallbacksPass(Registry);
  initializeColossusIterationsPass(Registry);
  initializeColossusKeepArrayAddressesPass(Registry);
  initializeColossusKeepInputsPass(Registry);
  initializeColossusLoopConversionPass(Registry);
  initializeColossusLoopIndicesPass(Registry);
  initializeColossusLoopOverlapPass(Registry);
  initializeColossusLoopValuesPass(Registry);
  initializeColossusLostAssignmentsPass(Registry);
  initializeColossusMovedCodePass(Registry);
  initializeColossusNarrowLoadsPass(Registry);
  initializeColossusPipelinerPass(Registry);
  initializeColossusPointerCallsPass(Registry);
  initializeColossusPostIncrementPass(Registry);
  initializeColossusReuseZeroPass(Registry);
  initializeColossusSlotValuesPass(Registry);
  initializeColossusStackVariablesPass(Registry);
  initializeColossusSteppedValuesPass(Registry);
  initializeColossusStrictFloatPass(Registry);
  initializeColossusSunkCodePass(Registry);
}

static constexpr StringLiteral Layout =
    "e-m:e-p:32:32-i1:8:32-i8:8:32-i16:16:32-i64:32-i128:64-f64:32-f128:64-"
    "v128:64-a:0:32-n32";

// Code is always static, and one instruction reaches all of memory.
ColossusTargetMachine::ColossusTargetMachine(const Target &T, const Triple &TT,
                                             StringRef CPU, StringRef Features,
                                             const TargetOptions &Options,
                                             std::optional<Reloc::Model>,
                                             std::optional<CodeModel::Model>,
                                             CodeGenOptLevel Level, bool)
    : LLVMTargetMachine(T, Layout, TT, CPU, Features, Options, Reloc::Static,
                        CodeModel::Small, Level),
      ObjectFile(std::make_unique<ColossusTargetObjectFile>()) {
  // Backtraces work without -g, at no cost in tile memory.
  this->Options.ForceDwarfFrameSection = true;
  // Keeps the return address of a call that never returns in its function.
  this->Options.TrapUnreachable = true;
  this->Options.NoTrapAfterNoreturn = false;
  setCFIFixup(true);
  initAsmInfo();
}

ColossusTargetMachine::~ColossusTargetMachine() = default;

const ColossusSubtarget &
ColossusTargetMachine::getSubtargetFor(StringRef CPU, StringRef TuneCPU,
                                       StringRef Features) const {
  auto &Subtarget = Subtargets[(CPU + "," + TuneCPU + "," + Features).str()];
  if (!Subtarget)
    Subtarget =
        std::make_unique<ColossusSubtarget>(CPU, TuneCPU, Features, *this);
  return *Subtarget;
}

const ColossusSubtarget *
ColossusTargetMachine::getSubtargetImpl(const Function &F) const {
  auto Get = [&](StringRef Name, StringRef Default) {
    Attribute Value = F.getFnAttribute(Name);
    return Value.isValid() ? Value.getValueAsString() : Default;
  };
  StringRef CPU = Get("target-cpu", TargetCPU);
  return &getSubtargetFor(CPU, Get("tune-cpu", CPU),
                          Get("target-features", TargetFS));
}

TargetTransformInfo
ColossusTargetMachine::getTargetTransformInfo(const Function &F) const {
  return TargetTransformInfo(ColossusTTIImpl(*this, F));
}

MachineFunctionInfo *ColossusTargetMachine::createMachineFunctionInfo(
    BumpPtrAllocator &Allocator, const Function &F,
    const TargetSubtargetInfo *STI) const {
  return MachineFunctionInfo::create<ColossusMachineFunctionInfo>(Allocator, F,
                                                                  STI);
}

namespace {
class ColossusPassConfig : public TargetPassConfig {
public:
  ColossusPassConfig(ColossusTargetMachine &TM, PassManagerBase &PM)
      : TargetPassConfig(TM, PM) {}

  void addIRPasses() override {
    addPass(createColossusExpandBuiltinsPass());
    addPass(createColossusPointerCallsPass());
    addPass(createColossusDiagnoseUnsupportedPass());
    addPass(createColossusStrictFloatPass());
    addPass(createColossusKeepArrayAddressesPass());
    addPass(createColossusExpandIntrinsicsPass());
    addPass(createAtomicExpandLegacyPass());
    if (isOptimizing()) {
      addPass(createColossusStackVariablesPass());
      addPass(createLoadStoreVectorizerPass());
      addLoopPasses();
    }
    TargetPassConfig::addIRPasses();
    if (isOptimizing())
      addPass(createColossusLoopConversionPass());
  }

  bool addPreISel() override {
    if (isOptimizing()) {
      addPass(createColossusLostAssignmentsPass());
      addPass(createColossusDebugArithmeticPass());
      addPass(createColossusNarrowLoadsPass());
    }
    return false;
  }

  bool addInstSelector() override {
    addPass(
        createColossusISelDag(getTM<ColossusTargetMachine>(), getOptLevel()));
    addPass(createColossusDebugValuesPass());
    return false;
  }

  void addMachineSSAOptimization() override {
    addPass(createColossusEliminateAndPass());
    TargetPassConfig::addMachineSSAOptimization();
  }

  bool addILPOpts() override {
    addPass(createColossusReuseZeroPass());
    return true;
  }

  void addPreRegAlloc() override {
    if (!isOptimizing())
      return;
    addPass(createColossusPostIncrementPass());
    addPass(&DeadMachineInstructionElimID);
  }

  ScheduleDAGInstrs *
  createMachineScheduler(MachineSchedContext *Context) const override {
    return createColossusMachineScheduler(Context);
  }

  void addOptimizedRegAlloc() override {
    insertPass(&MachineSchedulerID, &ColossusPipelinerID);
    TargetPassConfig::addOptimizedRegAlloc();
  }

  void addPostRegAlloc() override {
    if (isOptimizing())
      addPass(createColossusSlotValuesPass());
  }

  void addPreEmitPass() override {
    if (!isOptimizing())
      return;
    addPass(createColossusKeepInputsPass());
    addPass(createColossusCountedLoopsPass());
    addPass(createColossusLoopValuesPass());
  }

  void addPreEmitPass2() override {
    if (isOptimizing()) {
      addPass(createColossusSteppedValuesPass());
      addPass(createColossusIterationsPass());
    }
    // The IR may have been optimised, and so need these two, at any level.
    addPass(createColossusFallbacksPass());
    addPass(createColossusMovedCodePass());
    if (isOptimizing())
      addPass(createColossusBundlerPass());
  }

private:
  bool isOptimizing() const { return getOptLevel() != CodeGenOptLevel::None; }

  /// These come before strength reduction, which would blur counts and strides.
  void addLoopPasses() {
    // No branch may fold away while a loop has its marks.
    addPass(createLowerConstantIntrinsicsPass());
    addPass(createTypeBasedAAWrapperPass());
    addPass(createScopedNoAliasAAWrapperPass());
    addPass(createColossusLoopOverlapPass());
    addPass(createLoopSimplifyPass());
    addPass(createHardwareLoopsLegacyPass());
    addPass(createColossusSunkCodePass());
    addPass(createColossusLoopIndicesPass());
  }
};
} // namespace

TargetPassConfig *ColossusTargetMachine::createPassConfig(PassManagerBase &PM) {
  return new ColossusPassConfig(*this, PM);
}
