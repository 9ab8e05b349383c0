//===-- ColossusStrictFloat.cpp -------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Keeps the exceptions of strict floating point. Each operation becomes a plain
// one between two barriers, so that it is not folded, dropped, or moved past an
// access to the flags:
//
//   %z = call float @llvm.experimental.constrained.sqrt(float %x, ...)
//
// becomes
//
//   %x1 = call float asm sideeffect "", "=r,0"(float %x)
//   %z1 = call float @llvm.sqrt(float %x1)
//   %z = call float asm sideeffect "", "=r,0"(float %z1)
//
// Software floating point has no flags, and needs no barriers.

#include "Colossus.h"
#include "ColossusTargetMachine.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/InitializePasses.h"

using namespace llvm;

#define DEBUG_TYPE "colossus-strict-float"
#define PASS_NAME "Colossus strict floating point"

/// The same value, which is computed before this point and used after it.
static Value *pin(IRBuilder<> &B, Value *V, const ColossusSubtarget &ST) {
  Type *Ty = V->getType();
  if (!ST.hasAuxPipeline())
    return V;
  if (ST.getTargetLowering()->isTypeLegal(EVT::getEVT(Ty)))
    return B.CreateCall(InlineAsm::get(FunctionType::get(Ty, Ty, false), "",
                                       "=r,0", /*hasSideEffects=*/true),
                        V);
  BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
  Value *Slot = new AllocaInst(Ty, 0, "", Entry.begin());
  B.CreateStore(V, Slot, /*isVolatile=*/true);
  return B.CreateLoad(Ty, Slot, /*isVolatile=*/true);
}

/// An instruction might signal for a quiet NaN, so it is never given one.
static Value *compareQuietly(IRBuilder<> &B, CmpInst::Predicate Predicate,
                             Value *X, Value *Y) {
  Value *Unordered =
      B.CreateOr(B.createIsFPClass(X, fcQNan), B.createIsFPClass(Y, fcQNan));
  Value *Zero = Constant::getNullValue(X->getType());
  Value *Result = B.CreateFCmp(Predicate, B.CreateSelect(Unordered, Zero, X),
                               B.CreateSelect(Unordered, Zero, Y));
  return B.CreateSelect(
      Unordered,
      ConstantInt::getBool(Result->getType(), CmpInst::isUnordered(Predicate)),
      Result);
}

static Value *createPlain(IRBuilder<> &B, ConstrainedFPIntrinsic &Call,
                          ArrayRef<Value *> Args) {
  auto CreateInstruction = [&](unsigned Opcode) {
    return Instruction::isCast(Opcode)
               ? B.CreateCast(Instruction::CastOps(Opcode), Args[0],
                              Call.getType())
               : B.CreateNAryOp(Opcode, Args);
  };
  switch (Call.getIntrinsicID()) {
#define INSTRUCTION(Name, Count, Rounds, ID)                                   \
  case Intrinsic::ID:                                                          \
    return CreateInstruction(Instruction::Name);
#define FUNCTION(Name, Count, Rounds, ID)                                      \
  case Intrinsic::ID:                                                          \
    return B.CreateIntrinsic(Call.getType(), Intrinsic::Name, Args);
#define CMP_INSTRUCTION(...)
#include "llvm/IR/ConstrainedOps.def"
  default:
    auto &Comparison = cast<ConstrainedFPCmpIntrinsic>(Call);
    if (Comparison.isSignaling())
      return B.CreateFCmp(Comparison.getPredicate(), Args[0], Args[1]);
    return compareQuietly(B, Comparison.getPredicate(), Args[0], Args[1]);
  }
}

namespace {
class ColossusStrictFloat : public FunctionPass {
public:
  static char ID;
  ColossusStrictFloat() : FunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    AU.setPreservesCFG();
  }
  bool runOnFunction(Function &F) override;
};
} // namespace

bool ColossusStrictFloat::runOnFunction(Function &F) {
  auto &TM = getAnalysis<TargetPassConfig>().getTM<ColossusTargetMachine>();
  const ColossusSubtarget &ST = *TM.getSubtargetImpl(F);
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<ConstrainedFPIntrinsic>(&I);
    if (!Call)
      continue;
    IRBuilder<> B(Call);
    SmallVector<Value *> Args;
    for (unsigned Index = 0; Index < Call->getNonMetadataArgCount(); ++Index)
      Args.push_back(pin(B, Call->getArgOperand(Index), ST));
    Call->replaceAllUsesWith(pin(B, createPlain(B, *Call, Args), ST));
    Call->eraseFromParent();
    Changed = true;
  }
  return Changed;
}

char ColossusStrictFloat::ID = 0;
INITIALIZE_PASS_BEGIN(ColossusStrictFloat, DEBUG_TYPE, PASS_NAME, false, false)
INITIALIZE_PASS_DEPENDENCY(TargetPassConfig)
INITIALIZE_PASS_END(ColossusStrictFloat, DEBUG_TYPE, PASS_NAME, false, false)

FunctionPass *llvm::createColossusStrictFloatPass() {
  return new ColossusStrictFloat();
}
