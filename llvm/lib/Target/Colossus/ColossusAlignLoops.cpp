//===-- ColossusAlignLoops.cpp --------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Finds out, for the cost model, how the vectors of each loop would be aligned.
// Arrays of this module are simply aligned to 8. Other pointers are tested:
//
//   for (...) y[i] = a * x[i];
//
// becomes
//
//   if ((x | y) % 8 == 0) {
//     assume(x and y are aligned to 8);
//     for (...) y[i] = a * x[i];  // to be vectorized
//   } else {
//     for (...) y[i] = a * x[i];  // to stay as it is
//   }

#include "ColossusAlignment.h"
#include "ColossusLoopCopy.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/IVDescriptors.h"
#include "llvm/Analysis/LoopAccessAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

static cl::opt<bool> TestAlignment(
    "colossus-test-alignment", cl::Hidden, cl::init(true),
    cl::desc("Copy loops, to vectorize them for pointers that are aligned"));

static constexpr Align PairAlignment = Align::Constant<8>();
/// The loop vectorizer gives a shorter loop no scalar remainder.
static constexpr unsigned ShortestLoop = 16;

namespace {
/// An access to consecutive floats or halves.
struct Stream {
  Instruction *Access;
  /// Where the first vector starts or, going down, where it ends.
  const SCEV *Edge;
};

class LoopAligner {
public:
  LoopAligner(Function &F, FunctionAnalysisManager &FAM)
      : LI(FAM.getResult<LoopAnalysis>(F)),
        DT(FAM.getResult<DominatorTreeAnalysis>(F)),
        SE(FAM.getResult<ScalarEvolutionAnalysis>(F)),
        AC(FAM.getResult<AssumptionAnalysis>(F)),
        Accesses(FAM.getResult<LoopAccessAnalysis>(F)),
        TTI(FAM.getResult<TargetIRAnalysis>(F)), DL(F.getDataLayout()) {}

  bool run();

private:
  SmallVector<Stream> findStreams(const Loop &L);
  Align getAlignment(const SCEV *Address, const Loop &L);
  bool hasVectorForm(Instruction &I, Loop &L, ArrayRef<Stream> Streams);
  bool isWorthCopying(Loop &L, ArrayRef<Stream> Streams);
  SmallVector<const SCEV *> chooseTests(const Loop &L,
                                        ArrayRef<Stream> Streams);
  void copyLoop(Loop &L, ArrayRef<const SCEV *> Tests);

  LoopInfo &LI;
  DominatorTree &DT;
  ScalarEvolution &SE;
  AssumptionCache &AC;
  LoopAccessInfoManager &Accesses;
  const TargetTransformInfo &TTI;
  const DataLayout &DL;
};
} // namespace

SmallVector<Stream> LoopAligner::findStreams(const Loop &L) {
  SmallVector<Stream> Streams;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block) {
      Value *Pointer = getLoadStorePointerOperand(&I);
      if (!Pointer ||
          !(I.getAccessType()->isFloatTy() || I.getAccessType()->isHalfTy()))
        continue;
      const auto *Address = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Pointer));
      if (!Address || Address->getLoop() != &L)
        continue;
      const SCEV *Step = Address->getStepRecurrence(SE);
      const SCEV *Size = SE.getSizeOfExpr(Step->getType(), I.getAccessType());
      if (Step == Size)
        Streams.push_back({&I, Address->getStart()});
      else if (Step == SE.getNegativeSCEV(Size))
        Streams.push_back({&I, SE.getAddExpr(Address->getStart(), Size)});
    }
  return Streams;
}

Align LoopAligner::getAlignment(const SCEV *Address, const Loop &L) {
  if (const auto *Base = dyn_cast<SCEVUnknown>(SE.getPointerBase(Address)))
    tryEnforceAlignment(Base->getValue(), PairAlignment, DL);
  return proveColossusAlignment(Address, *L.getHeader()->getTerminator(), SE,
                                AC, DT);
}

bool LoopAligner::hasVectorForm(Instruction &I, Loop &L,
                                ArrayRef<Stream> Streams) {
  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    InductionDescriptor Induction;
    RecurrenceDescriptor Reduction;
    if (InductionDescriptor::isInductionPHI(Phi, &L, &SE, Induction))
      return !Induction.getExactFPMathInst();
    return RecurrenceDescriptor::isReductionPHI(Phi, &L, Reduction) &&
           !Reduction.hasExactFPMath();
  }
  if (Value *Pointer = getLoadStorePointerOperand(&I))
    return (isa<LoadInst>(I) && L.isLoopInvariant(Pointer)) ||
           any_of(Streams, [&](const Stream &S) { return S.Access == &I; });
  if (I.getType()->isVectorTy() || I.getType()->isDoubleTy())
    return false;

  auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || isAssumeLikeIntrinsic(Call))
    return true;
  if (!isTriviallyVectorizable(Call->getIntrinsicID()))
    return !VFDatabase::getMappings(*Call).empty();
  // What costs more is a call of the library.
  return TTI.getInstructionCost(Call,
                                TargetTransformInfo::TCK_RecipThroughput) <=
         TargetTransformInfo::TCC_Expensive;
}

/// Foresees the vectorizer's answer. A wrong guess costs space or speed only.
bool LoopAligner::isWorthCopying(Loop &L, ArrayRef<Stream> Streams) {
  if (!TestAlignment || L.getHeader()->getParent()->hasOptSize() ||
      L.getNumBlocks() != 1 || !L.getExitBlock() || !L.isLoopSimplifyForm() ||
      (hasVectorizeTransformation(&L) & TM_Disable) ||
      !SE.hasLoopInvariantBackedgeTakenCount(&L))
    return false;
  if (unsigned Most = SE.getSmallConstantMaxTripCount(&L);
      Most && Most < ShortestLoop)
    return false;
  if (!all_of(*L.getHeader(),
              [&](Instruction &I) { return hasVectorForm(I, L, Streams); }))
    return false;
  const LoopAccessInfo &Info = Accesses.getInfo(L);
  return Info.canVectorizeMemory() &&
         Info.getDepChecker().getMaxSafeVectorWidthInBits() >= 64;
}

/// The addresses that, if aligned, align every stream. There are none if the
/// streams are aligned already, or can never all be.
SmallVector<const SCEV *> LoopAligner::chooseTests(const Loop &L,
                                                   ArrayRef<Stream> Streams) {
  SCEVExpander Expander(SE, DL, "align");
  SmallVector<const SCEV *> Tests;
  for (const Stream &S : Streams) {
    if (getAlignment(S.Edge, L) >= PairAlignment)
      continue;
    if (!Expander.isSafeToExpandAt(S.Edge,
                                   L.getLoopPreheader()->getTerminator()))
      return {};

    SmallVector<const SCEV *> Aligned = Tests;
    if (const SCEV *Base = SE.getPointerBase(S.Edge);
        getAlignment(Base, L) >= PairAlignment)
      Aligned.push_back(Base);
    bool Follows = false;
    for (const SCEV *Other : Aligned) {
      const auto *Gap = dyn_cast<SCEVConstant>(SE.getMinusSCEV(S.Edge, Other));
      if (Gap && !isAligned(PairAlignment, Gap->getAPInt().getZExtValue()))
        return {};
      Follows |= Gap != nullptr;
    }
    if (!Follows)
      Tests.push_back(S.Edge);
  }
  return Tests;
}

void LoopAligner::copyLoop(Loop &L, ArrayRef<const SCEV *> Tests) {
  Instruction *Branch = L.getLoopPreheader()->getTerminator();
  IRBuilder<> B(Branch);
  SCEVExpander Expander(SE, DL, "align");
  SmallVector<Value *> Pointers;
  for (const SCEV *Test : Tests)
    Pointers.push_back(Expander.expandCodeFor(Test, Test->getType(), Branch));
  Value *Bits = nullptr;
  for (Value *Pointer : Pointers) {
    // InstCombine would sink it here, and drop the assumption as it did so.
    if (auto *I = dyn_cast<GetElementPtrInst>(Pointer); I && I->use_empty())
      I->moveBefore(Branch);
    Value *Address = B.CreatePtrToInt(Pointer, B.getInt32Ty());
    Bits = Bits ? B.CreateOr(Bits, Address) : Address;
  }
  Value *Unaligned =
      B.CreateIsNotNull(B.CreateAnd(Bits, PairAlignment.value() - 1));
  Loop &Scalar = copyColossusLoop(L, Unaligned, ".unaligned", LI, DT, SE);
  addStringMetadataToLoop(&Scalar, "llvm.loop.isvectorized", 1);

  B.SetInsertPoint(L.getLoopPreheader()->getTerminator());
  for (Value *Pointer : Pointers)
    AC.registerAssumption(cast<AssumeInst>(
        B.CreateAlignmentAssumption(DL, Pointer, PairAlignment.value())));
  Accesses.clear();
  SE.forgetAllLoops();
}

bool LoopAligner::run() {
  bool Changed = false;
  for (Loop *L : LI.getLoopsInPreorder()) {
    if (!L->isInnermost() || findStreams(*L).empty())
      continue;
    Changed = true;
    simplifyLoop(L, &DT, &LI, &SE, &AC, nullptr, /*PreserveLCSSA=*/false);
    SmallVector<Stream> Streams = findStreams(*L);
    if (isWorthCopying(*L, Streams))
      if (auto Tests = chooseTests(*L, Streams); !Tests.empty())
        copyLoop(*L, Tests);
    for (const Stream &S : Streams)
      setColossusLoopAlignment(*S.Access, getAlignment(S.Edge, *L));
  }
  return Changed;
}

PreservedAnalyses ColossusAlignLoopsPass::run(Function &F,
                                              FunctionAnalysisManager &FAM) {
  bool HasVectors =
      FAM.getResult<TargetIRAnalysis>(F)
          .getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector)
          .isNonZero();
  return HasVectors && LoopAligner(F, FAM).run() ? PreservedAnalyses::none()
                                                 : PreservedAnalyses::all();
}
