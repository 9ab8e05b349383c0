//===-- ColossusExpandIntrinsics.cpp --------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Rewrites, as simpler IR, the operations that SelectionDAG cannot legalize for
// some of a tile's types: floats kept in integers, and vectors with few
// operations of their own. For example,
//
//   %n = call i32 @llvm.lrint(half %x)
//
// becomes
//
//   %wide = fpext half %x to float
//   %n = call i32 @llvm.lrint(float %wide)

#include "Colossus.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Pass.h"

using namespace llvm;

#define DEBUG_TYPE "colossus-expand-intrinsics"
#define PASS_NAME "Colossus intrinsic expansion"

/// Unlike minnum and maxnum, this passes a NaN on and puts -0 below +0.
static Value *createExtremum(IRBuilder<> &B, bool IsMinimum, Value *X,
                             Value *Y) {
  Type *Ty = X->getType();
  Type *BitsTy = Ty->getWithNewType(B.getIntNTy(Ty->getScalarSizeInBits()));
  Value *Negative = B.CreateIsNeg(B.CreateBitCast(X, BitsTy));
  Value *TakeX = B.CreateSelect(
      B.CreateFCmpOEQ(X, Y), IsMinimum ? Negative : B.CreateNot(Negative),
      IsMinimum ? B.CreateFCmpOLT(X, Y) : B.CreateFCmpOGT(X, Y));
  return B.CreateSelect(B.CreateFCmpUNO(X, Y), ConstantFP::getQNaN(Ty),
                        B.CreateSelect(TakeX, X, Y));
}

static Value *reduceToExtremum(IRBuilder<> &B, bool IsMinimum, Value *Vector) {
  unsigned Lanes = cast<FixedVectorType>(Vector->getType())->getNumElements();
  Value *Result = B.CreateExtractElement(Vector, uint64_t(0));
  for (unsigned Lane = 1; Lane < Lanes; ++Lane)
    Result = createExtremum(B, IsMinimum, Result,
                            B.CreateExtractElement(Vector, Lane));
  return Result;
}

/// Redoes an operation on one half, or one vector of them, with floats.
static Value *widenHalf(IRBuilder<> &B, IntrinsicInst &Call) {
  Value *X = Call.getArgOperand(0);
  if (!X->getType()->getScalarType()->isHalfTy())
    return nullptr;
  Value *Wide = B.CreateFPExt(X, X->getType()->getWithNewType(B.getFloatTy()));
  if (Call.getType()->isIntOrIntVectorTy())
    return B.CreateIntrinsic(Call.getType(), Call.getIntrinsicID(), Wide);
  return B.CreateFPTrunc(B.CreateUnaryIntrinsic(Call.getIntrinsicID(), Wide),
                         Call.getType());
}

/// Calls the intrinsic once for each lane.
static SmallVector<Value *> applyToLanes(IRBuilder<> &B, IntrinsicInst &Call,
                                         Type *LaneResult) {
  auto *Ty = cast<FixedVectorType>(Call.getArgOperand(0)->getType());
  SmallVector<Value *> Results;
  for (unsigned Lane = 0; Lane < Ty->getNumElements(); ++Lane) {
    SmallVector<Value *> Arguments(Call.args());
    for (Value *&Argument : Arguments)
      if (Argument->getType()->isVectorTy())
        Argument = B.CreateExtractElement(Argument, Lane);
    Results.push_back(
        B.CreateIntrinsic(LaneResult, Call.getIntrinsicID(), Arguments));
  }
  return Results;
}

static Value *createVector(IRBuilder<> &B, Type *Ty, ArrayRef<Value *> Lanes) {
  Value *Vector = PoisonValue::get(Ty);
  for (auto [Index, Lane] : enumerate(Lanes))
    Vector = B.CreateInsertElement(Vector, Lane, Index);
  return Vector;
}

static Value *scalarize(IRBuilder<> &B, IntrinsicInst &Call) {
  if (!isa<FixedVectorType>(Call.getArgOperand(0)->getType()))
    return nullptr;
  Type *Ty = Call.getType();
  if (Ty->isVectorTy())
    return createVector(B, Ty, applyToLanes(B, Call, Ty->getScalarType()));

  // The result is a pair of vectors.
  SmallVector<Value *> Pairs =
      applyToLanes(B, Call,
                   StructType::get(Ty->getContainedType(0)->getScalarType(),
                                   Ty->getContainedType(1)->getScalarType()));
  Value *Result = PoisonValue::get(Ty);
  for (unsigned Part : {0, 1}) {
    SmallVector<Value *> Lanes;
    for (Value *Pair : Pairs)
      Lanes.push_back(B.CreateExtractValue(Pair, Part));
    Result = B.CreateInsertValue(
        Result, createVector(B, Ty->getContainedType(Part), Lanes), Part);
  }
  return Result;
}

/// The value that replaces Call, or null if it stays.
static Value *expand(IRBuilder<> &B, IntrinsicInst &Call) {
  switch (Intrinsic::ID ID = Call.getIntrinsicID()) {
  case Intrinsic::minimum:
  case Intrinsic::maximum:
    return createExtremum(B, ID == Intrinsic::minimum, Call.getArgOperand(0),
                          Call.getArgOperand(1));
  case Intrinsic::vector_reduce_fminimum:
  case Intrinsic::vector_reduce_fmaximum:
    return reduceToExtremum(B, ID == Intrinsic::vector_reduce_fminimum,
                            Call.getArgOperand(0));
  case Intrinsic::canonicalize: {
    Value *X = Call.getArgOperand(0);
    return B.CreateSelect(B.CreateFCmpUNO(X, X),
                          ConstantFP::getQNaN(X->getType()), X);
  }
  case Intrinsic::arithmetic_fence:
  case Intrinsic::lrint:
  case Intrinsic::llrint:
  case Intrinsic::lround:
  case Intrinsic::llround:
    return widenHalf(B, Call);
  case Intrinsic::frexp:
  case Intrinsic::smul_fix:
  case Intrinsic::umul_fix:
  case Intrinsic::smul_fix_sat:
  case Intrinsic::umul_fix_sat:
  case Intrinsic::sdiv_fix:
  case Intrinsic::udiv_fix:
  case Intrinsic::sdiv_fix_sat:
  case Intrinsic::udiv_fix_sat:
    return scalarize(B, Call);
  default:
    return nullptr;
  }
}

/// A variadic argument takes whole words, and is never realigned.
static Value *expand(IRBuilder<> &B, VAArgInst &VAArg) {
  uint64_t Size = VAArg.getDataLayout().getTypeStoreSize(VAArg.getType());
  Value *List = VAArg.getPointerOperand();
  Value *Slot = B.CreateLoad(B.getPtrTy(), List);
  B.CreateStore(B.CreatePtrAdd(Slot, B.getInt32(alignTo(Size, 4))), List);
  return B.CreateAlignedLoad(VAArg.getType(), Slot, Align(4));
}

namespace {
class ColossusExpandIntrinsics : public FunctionPass {
public:
  static char ID;
  ColossusExpandIntrinsics() : FunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
  }
  bool runOnFunction(Function &F) override;
};
} // namespace

bool ColossusExpandIntrinsics::runOnFunction(Function &F) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!isa<IntrinsicInst, VAArgInst>(I))
      continue;
    IRBuilder<> B(&I);
    Value *Replacement = isa<VAArgInst>(I) ? expand(B, cast<VAArgInst>(I))
                                           : expand(B, cast<IntrinsicInst>(I));
    if (!Replacement)
      continue;
    I.replaceAllUsesWith(Replacement);
    I.eraseFromParent();
    Changed = true;
  }
  return Changed;
}

char ColossusExpandIntrinsics::ID = 0;
INITIALIZE_PASS(ColossusExpandIntrinsics, DEBUG_TYPE, PASS_NAME, false, false)

FunctionPass *llvm::createColossusExpandIntrinsicsPass() {
  return new ColossusExpandIntrinsics();
}
