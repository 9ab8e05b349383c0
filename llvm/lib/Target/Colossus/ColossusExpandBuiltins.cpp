//===-- ColossusExpandBuiltins.cpp ----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Checks each call of a builtin, and replaces those that IR can express:
//
//   %m = call <2 x float> @__builtin_ipu_f32v2max(<2 x float> %a, ...)
//
// becomes
//
//   %m = call <2 x float> @llvm.maxnum(<2 x float> %a, ...)
//
// It runs before the optimiser, so that every level reports the same errors.
// It runs again in the back end, since always_inline can change a call's mode.

#include "Colossus.h"
#include "ColossusBuiltins.h"
#include "ColossusCalls.h"
#include "ColossusTargetMachine.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/InitializePasses.h"

using namespace llvm;

#define DEBUG_TYPE "colossus-expand-builtins"
#define PASS_NAME "Colossus builtin expansion"

/// What is wrong with Call, if anything.
static std::string check(const ColossusBuiltin &Builtin, const CallInst &Call,
                         const ColossusSubtarget &ST) {
  if (Call.getFunctionType() != Builtin.getType(Call.getContext()))
    return "is declared with the wrong type";
  if (!Builtin.isAllowedIn(ST)) {
    StringRef Mode = ST.hasAuxPipeline() ? "worker"
                     : ST.runsOnWorker() ? "both"
                                         : "supervisor";
    StringRef Needed =
        Builtin.Mode == ColossusBuiltin::Worker ? "worker" : "supervisor";
    return ("needs '" + Needed + "' code, but this function is '" + Mode +
            "' code")
        .str();
  }
  if (StringRef CPU = Builtin.getMissingCPU(ST); !CPU.empty())
    return ("needs -march=" + CPU + " or later").str();
  if (std::optional<unsigned> Limit = Builtin.getConstantLimit()) {
    auto *Last = dyn_cast<ConstantInt>(Call.getArgOperand(Call.arg_size() - 1));
    if (!Last || Last->getZExtValue() > *Limit)
      return "needs a constant from 0 to " + std::to_string(*Limit) +
             " as its last argument";
  }
  return {};
}

/// The value that replaces Call, or null if it stays.
static Value *expand(const ColossusBuiltin &Builtin, CallInst &Call,
                     const ColossusSubtarget &ST) {
  IRBuilder<> B(&Call);
  SmallVector<Value *> Args(Call.args());
  auto Apply = [&](Intrinsic::ID ID) {
    return B.CreateIntrinsic(Call.getType(), ID, Args);
  };
  // Unlike a comparison, a vector gives 0 or 1 in each lane.
  auto Classify = [&](FPClassTest Classes) {
    return B.CreateZExt(B.createIsFPClass(Args[0], Classes), Call.getType());
  };

  switch (Builtin.ID) {
  case ColossusBuiltin::is_worker_mode:
    // A worker may be given a supervisor's code to run, so that has to ask.
    return ST.hasAuxPipeline() ? B.getTrue() : nullptr;
  case ColossusBuiltin::and_i32:
    return B.CreateAnd(Args[0], Args[1]);
  case ColossusBuiltin::andc_i32:
    return B.CreateAnd(Args[0], B.CreateNot(Args[1]));
  case ColossusBuiltin::or_i32:
    return B.CreateOr(Args[0], Args[1]);
  case ColossusBuiltin::f16tof32:
    return B.CreateFPExt(Args[0], Call.getType());
  case ColossusBuiltin::f32max:
  case ColossusBuiltin::f32v2max:
  case ColossusBuiltin::f16v2max:
  case ColossusBuiltin::f16v4max:
    return Apply(Intrinsic::maxnum);
  case ColossusBuiltin::f32min:
  case ColossusBuiltin::f32v2min:
  case ColossusBuiltin::f16v2min:
  case ColossusBuiltin::f16v4min:
    return Apply(Intrinsic::minnum);
  case ColossusBuiltin::isfinite_f32:
  case ColossusBuiltin::isfinite_v2f32:
  case ColossusBuiltin::isfinite_v2f16:
  case ColossusBuiltin::isfinite_v4f16:
    return Classify(fcFinite);
  case ColossusBuiltin::isinf_f32:
  case ColossusBuiltin::isinf_v2f32:
  case ColossusBuiltin::isinf_v2f16:
  case ColossusBuiltin::isinf_v4f16:
    return Classify(fcInf);
  case ColossusBuiltin::isnan_f32:
  case ColossusBuiltin::isnan_v2f32:
  case ColossusBuiltin::isnan_v2f16:
  case ColossusBuiltin::isnan_v4f16:
    return Classify(fcNan);
  default:
    return nullptr;
  }
}

static void visit(const ColossusBuiltin &Builtin, CallInst &Call,
                  const ColossusSubtarget &ST) {
  if (std::string Problem = check(Builtin, Call, ST); !Problem.empty()) {
    Call.getContext().diagnose(DiagnosticInfoUnsupported(
        *Call.getFunction(), "'" + Builtin.Name + "' " + Problem,
        Call.getDebugLoc()));
    if (!Call.use_empty())
      Call.replaceAllUsesWith(Constant::getNullValue(Call.getType()));
    Call.eraseFromParent();
  } else if (Value *Replacement = expand(Builtin, Call, ST)) {
    Call.replaceAllUsesWith(Replacement);
    Call.eraseFromParent();
  } else {
    // The instruction does the same whatever -ffast-math assumes.
    Builtin.declare(*Call.getModule());
    Call.setAttributes({});
    if (isa<FPMathOperator>(Call))
      Call.copyFastMathFlags(FastMathFlags());
    Builtin.addVectorForms(Call);
  }
}

static bool expandBuiltins(Module &M, const ColossusTargetMachine &TM) {
  bool Changed = false;
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (const ColossusBuiltin *Builtin = ColossusBuiltin::find(I)) {
        visit(*Builtin, cast<CallInst>(I), *TM.getSubtargetImpl(F));
        Changed = true;
      }
  return Changed;
}

PreservedAnalyses ColossusExpandBuiltinsPass::run(Module &M,
                                                  ModuleAnalysisManager &) {
  return expandBuiltins(M, TM) ? PreservedAnalyses::none()
                               : PreservedAnalyses::all();
}

namespace {
class ColossusExpandBuiltins : public ModulePass {
public:
  static char ID;
  ColossusExpandBuiltins() : ModulePass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
  }
  bool runOnModule(Module &M) override {
    return expandBuiltins(
        M, getAnalysis<TargetPassConfig>().getTM<ColossusTargetMachine>());
  }
};
} // namespace

char ColossusExpandBuiltins::ID = 0;
INITIALIZE_PASS_BEGIN(ColossusExpandBuiltins, DEBUG_TYPE, PASS_NAME, false,
                      false)
INITIALIZE_PASS_DEPENDENCY(TargetPassConfig)
INITIALIZE_PASS_END(ColossusExpandBuiltins, DEBUG_TYPE, PASS_NAME, false, false)

ModulePass *llvm::createColossusExpandBuiltinsPass() {
  return new ColossusExpandBuiltins();
}
