//===-- ColossusDiagnoseUnsupported.cpp -----------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Reports what a tile cannot do, at its source line, and empties the function
// so that the later passes need not expect it. This runs before atomic
// expansion, which would leave such operations to fail at link time.

#include "Colossus.h"
#include "ColossusABI.h"
#include "ColossusTargetMachine.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/InitializePasses.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

#define DEBUG_TYPE "colossus-diagnose-unsupported"
#define PASS_NAME "Colossus unsupported operation check"

static constexpr StringRef NoReadModifyWrite =
    "a tile has no atomic read-modify-write operation";
static constexpr StringRef BadAtomicLoad =
    "an atomic load must be aligned, and of at most 32 bits";
static constexpr StringRef BadAtomicStore =
    "an atomic store must be aligned, and of exactly 32 bits";

// Each of these returns the reason why its argument cannot be compiled, if any.

static StringRef checkFunction(const Function &F, const ColossusSubtarget &ST) {
  if (ST.hasConflictingModes())
    return "a function can have only one of the modes 'worker', 'supervisor' "
           "and 'both'";
  if (!ColossusABI::isVertex(F))
    return {};
  if (ST.runsOnSupervisor())
    return "a vertex entry must be worker code";
  if (!F.arg_empty() || F.isVarArg())
    return "a vertex entry takes no arguments";
  Type *Result = F.getReturnType();
  if (!Result->isVoidTy() &&
      !(Result->isIntegerTy() && Result->getIntegerBitWidth() <= 32))
    return "a vertex entry returns void or an integer of at most 32 bits";
  return {};
}

/// Clang calls libatomic for the types that are too large or misaligned.
static StringRef checkAtomicLibraryCall(StringRef Name) {
  if (!Name.consume_front("__atomic_") || Name == "is_lock_free")
    return {};
  if (Name.starts_with("load"))
    return BadAtomicLoad;
  return Name.starts_with("store") ? BadAtomicStore : NoReadModifyWrite;
}

static StringRef checkTiedOperands(const CallBase &Call, const InlineAsm &Asm) {
  SmallVector<const Type *> Types;
  InlineAsm::ConstraintInfoVector Constraints = Asm.ParseConstraints();
  unsigned Argument = 0, Result = 0;
  for (const InlineAsm::ConstraintInfo &Constraint : Constraints) {
    const Type *Ty = Call.getType();
    if (Constraint.hasArg())
      Ty = Call.getArgOperand(Argument++)->getType();
    else if (Constraint.Type == InlineAsm::isOutput && Ty->isStructTy())
      Ty = Ty->getStructElementType(Result++);
    Types.push_back(Ty);
  }

  for (auto [Constraint, Ty] : zip(Constraints, Types)) {
    if (!Constraint.hasMatchingInput() || Constraint.isIndirect)
      continue;
    if (Ty->isFPOrFPVectorTy() !=
        Types[Constraint.MatchingInput]->isFPOrFPVectorTy())
      return "an integer and a floating-point operand cannot share a register";
  }
  return {};
}

static StringRef checkCall(const CallBase &Call) {
  if (const auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand()))
    return checkTiedOperands(Call, *Asm);
  if (Call.getCallingConv() == ColossusABI::VertexConvention)
    return "a vertex entry cannot be called; the supervisor starts it with "
           "'run' or 'runall'";
  if (Call.isMustTailCall())
    return "guaranteed tail calls are not supported on a tile";

  const Function *Callee = Call.getCalledFunction();
  if (!Callee || !Callee->isDeclaration())
    return {};
  if (Callee->isTargetIntrinsic())
    return "this intrinsic belongs to another target";
  switch (Callee->getIntrinsicID()) {
  case Intrinsic::sdiv_fix:
  case Intrinsic::udiv_fix:
  case Intrinsic::sdiv_fix_sat:
  case Intrinsic::udiv_fix_sat:
    return Call.getType()->getScalarSizeInBits() > 32
               ? "fixed-point division must be of at most 32 bits"
               : StringRef();
  case Intrinsic::init_trampoline:
  case Intrinsic::adjust_trampoline:
  case Intrinsic::eh_return_i32:
  case Intrinsic::eh_sjlj_setjmp:
  case Intrinsic::eh_sjlj_longjmp:
  case Intrinsic::addressofreturnaddress:
  case Intrinsic::sponentry:
  case Intrinsic::set_rounding:
  case Intrinsic::thread_pointer:
  case Intrinsic::readcyclecounter:
  case Intrinsic::readsteadycounter:
    return "this builtin is not supported on a tile";
  default:
    return checkAtomicLibraryCall(Callee->getName());
  }
}

static bool hasForeignType(const Value *V) {
  Type *Lane = V->getType()->getScalarType();
  return Lane->isFloatingPointTy() && !Lane->isHalfTy() && !Lane->isFloatTy() &&
         !Lane->isDoubleTy();
}

static StringRef checkInstruction(const Instruction &I) {
  if (hasForeignType(&I) || any_of(I.operand_values(), hasForeignType))
    return "the floating-point types of a tile are half, float and double";
  if (isa<InvokeInst, ResumeInst>(I))
    return "exceptions are not supported on a tile";
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return checkCall(*Call);
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    return NoReadModifyWrite;
  if (!isa<LoadInst, StoreInst>(I) || !I.isAtomic())
    return {};

  uint64_t Size = I.getDataLayout().getTypeStoreSize(I.getAccessType());
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return Size <= 4 && Load->getAlign() >= Size ? StringRef() : BadAtomicLoad;
  return Size == 4 && cast<StoreInst>(I).getAlign() >= Size ? StringRef()
                                                            : BadAtomicStore;
}

namespace {
class ColossusDiagnoseUnsupported : public FunctionPass {
public:
  static char ID;
  ColossusDiagnoseUnsupported() : FunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
  }
  bool runOnFunction(Function &F) override;
};
} // namespace

bool ColossusDiagnoseUnsupported::runOnFunction(Function &F) {
  bool Failed = false;
  auto Report = [&](StringRef Reason, const DiagnosticLocation &Location) {
    if (Reason.empty())
      return;
    F.getContext().diagnose(DiagnosticInfoUnsupported(F, Reason, Location));
    Failed = true;
  };

  auto &TM = getAnalysis<TargetPassConfig>().getTM<ColossusTargetMachine>();
  Report(checkFunction(F, *TM.getSubtargetImpl(F)), F.getSubprogram());
  for (const Instruction &I : instructions(F))
    Report(checkInstruction(I), I.getDebugLoc());

  if (Failed) {
    changeToUnreachable(&F.front().front());
    removeUnreachableBlocks(F);
  }
  return Failed;
}

char ColossusDiagnoseUnsupported::ID = 0;
INITIALIZE_PASS_BEGIN(ColossusDiagnoseUnsupported, DEBUG_TYPE, PASS_NAME, false,
                      false)
INITIALIZE_PASS_DEPENDENCY(TargetPassConfig)
INITIALIZE_PASS_END(ColossusDiagnoseUnsupported, DEBUG_TYPE, PASS_NAME, false,
                    false)

FunctionPass *llvm::createColossusDiagnoseUnsupportedPass() {
  return new ColossusDiagnoseUnsupported();
}
