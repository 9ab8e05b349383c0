//===-- ColossusDotProducts.cpp -------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Under -ffast-math, sums halves and their products in the accumulators, where
// one instruction widens, multiplies and adds:
//
//   for (...) sum += (float4)x[i] * (float4)y[i];
//
// becomes
//
//   saved = borrow two accumulators;
//   for (a = b = 0; ...) { f16v4cmac(a, b); a = x[i]; b = y[i]; }
//   f16v4cmac(a, b);
//   sum += f32v2gina(saved);
//
// The product lags by an iteration, so that it can issue with a load. What the
// program had in the accumulators is there again afterwards.

#include "ColossusDotProducts.h"
#include "ColossusBuiltins.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

/// f32v2gina shifts a chain of this many pairs of accumulators by one.
static constexpr unsigned ChainLength = 4;

using Factors = std::array<Value *, 2>;

/// The half4s whose product Next adds to Sum.
static std::optional<Factors> matchStep(Instruction &Next, PHINode &Sum) {
  Value *Term, *X, *Y;
  if (!Sum.hasOneUse() ||
      !match(&Next, m_c_FAdd(m_Specific(&Sum), m_Value(Term))) ||
      !Next.isFast())
    return std::nullopt;

  if (match(Term, m_FPExt(m_Value(X)))) {
    auto *Product = dyn_cast<BinaryOperator>(X);
    if (Product && Product->getOpcode() == Instruction::FMul &&
        Product->isFast())
      return Factors{Product->getOperand(0), Product->getOperand(1)};
    return Factors{X, ConstantFP::get(X->getType(), 1)};
  }
  if (match(Term, m_FMul(m_FPExt(m_Value(X)), m_FPExt(m_Value(Y)))))
    return Factors{X, Y};
  return std::nullopt;
}

/// Whether nothing cares which lane of V a term went to.
static bool isOnlyReduced(const Value &V, const PHINode &Sum) {
  return all_of(V.users(), [&](const User *U) {
    if (const auto *Phi = dyn_cast<PHINode>(U))
      return Phi == &Sum ||
             (Phi->getNumIncomingValues() == 1 && isOnlyReduced(*Phi, Sum));
    return match(U, m_Intrinsic<Intrinsic::vector_reduce_fadd>()) &&
           cast<Instruction>(U)->hasAllowReassoc() &&
           cast<Instruction>(U)->getParent() != Sum.getParent();
  });
}

static Value *createCall(IRBuilder<> &B, ColossusBuiltin::Kind ID,
                         ArrayRef<Value *> Args) {
  Module &M = *B.GetInsertBlock()->getModule();
  return B.CreateCall(ColossusBuiltin::fromKind(ID).declare(M), Args);
}

static void accumulate(Loop &L, PHINode &Sum, Instruction &Next, Factors Now) {
  BasicBlock *Entry = L.getLoopPredecessor(), *Body = L.getHeader();
  BasicBlock *Exit = L.getExitBlock();
  Value *Start = Sum.getIncomingValueForBlock(Entry);
  if (!L.getLoopPreheader())
    Entry = SplitEdge(Entry, Body);
  FoldSingleEntryPHINodes(Exit);

  IRBuilder<> B(Entry->getTerminator());
  B.SetCurrentDebugLocation(Next.getDebugLoc());
  // The zeros go right round to the head of the chain.
  Constant *Zeros = ConstantFP::get(FixedVectorType::get(B.getFloatTy(), 2), 0);
  Value *Saved = Zeros;
  for (unsigned Step = 0; Step < ChainLength; ++Step)
    Saved = createCall(B, ColossusBuiltin::f32v2gina, {Saved, B.getInt32(0)});

  B.SetInsertPoint(Body->getFirstNonPHIIt());
  B.SetCurrentDebugLocation(Next.getDebugLoc());
  auto Delay = [&](Value *Factor) {
    PHINode *Phi = B.CreatePHI(Factor->getType(), 2);
    Phi->addIncoming(Constant::getNullValue(Factor->getType()), Entry);
    Phi->addIncoming(Factor, Body);
    return Phi;
  };
  auto [X, Y] = Now;
  Value *OldX = Delay(X);
  Value *OldY = Y == X ? OldX : L.isLoopInvariant(Y) ? Y : Delay(Y);
  createCall(B, ColossusBuiltin::f16v4cmac, {OldX, OldY});

  B.SetInsertPoint(Exit->getFirstInsertionPt());
  B.SetCurrentDebugLocation(Next.getDebugLoc());
  createCall(B, ColossusBuiltin::f16v4cmac, Now);
  Value *Pair =
      createCall(B, ColossusBuiltin::f32v2gina, {Saved, B.getInt32(0)});
  Value *Total = B.CreateFAddFMF(
      Start, B.CreateShuffleVector(Pair, Zeros, {0, 1, 2, 3}), &Next);
  Next.replaceUsesOutsideBlock(Total, Body);
  RecursivelyDeleteDeadPHINode(&Sum);
}

static bool convert(Loop &L) {
  BasicBlock *Body = L.getHeader(), *Exit = L.getExitBlock();
  if (L.getNumBlocks() != 1 || !L.getLoopPredecessor() || !Exit ||
      !Exit->getSinglePredecessor())
    return false;
  // Another function, or assembly, might use the accumulators.
  if (any_of(*Body, [](const Instruction &I) {
        return isa<CallBase>(I) && !isa<IntrinsicInst>(I);
      }))
    return false;

  Type *Float4 = FixedVectorType::get(Type::getFloatTy(Body->getContext()), 4);
  for (PHINode &Sum : Body->phis()) {
    auto *Next = dyn_cast<Instruction>(Sum.getIncomingValueForBlock(Body));
    if (Sum.getType() != Float4 || !Next || !isOnlyReduced(*Next, Sum))
      continue;
    std::optional<Factors> Halves = matchStep(*Next, Sum);
    if (!Halves || !all_of(*Halves, [](const Value *Factor) {
          return Factor->getType()->getScalarType()->isHalfTy();
        }))
      continue;
    accumulate(L, Sum, *Next, *Halves);
    return true;
  }
  return false;
}

PreservedAnalyses ColossusDotProductsPass::run(Function &F,
                                               FunctionAnalysisManager &FAM) {
  if (FAM.getResult<TargetIRAnalysis>(F)
          .getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector)
          .isZero())
    return PreservedAnalyses::all();
  bool Changed = false;
  for (Loop *L : FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    Changed |= convert(*L);
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
