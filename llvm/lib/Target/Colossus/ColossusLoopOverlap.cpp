//===-- ColossusLoopOverlap.cpp -------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Finds the loads that the pipeliner may move above the stores of the iteration
// before. That takes the strides, which only IR shows.
//
// Where it depends on the arguments, the loop is copied and a test chooses:
//
//                                       if (dst != src + 1)
//   for (i = 0; i < n; ++i)       =>      the loop, with an early load
//     dst[i] = k * src[i];              else
//                                         the loop as it was
//
// Only neighbouring iterations overlap, so nearly any aliasing passes the test.

#include "Colossus.h"
#include "ColossusBuiltins.h"
#include "ColossusLoopBounds.h"
#include "ColossusLoopCopy.h"
#include "ColossusTargetMachine.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/InitializePasses.h"
#include "llvm/Transforms/Utils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

#define DEBUG_TYPE "colossus-loop-overlap"
#define PASS_NAME "Colossus loop overlap analysis"

// Beyond these, a second copy of a loop costs more than it is likely to save.
static constexpr unsigned MaxTests = 4, MaxCopiedSize = 40, MinIterations = 8;

namespace {
/// A load is safe unless Distance is below Width, as unsigned numbers.
using Hazard = std::pair<const SCEV *, uint64_t>;
using Hazards = SmallSetVector<Hazard, MaxTests>;

class ColossusLoopOverlap : public FunctionPass {
public:
  static char ID;

  ColossusLoopOverlap() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequiredID(LoopSimplifyID);
    AU.addRequired<AAResultsWrapperPass>();
    AU.addRequired<AssumptionCacheTracker>();
    AU.addRequired<DominatorTreeWrapperPass>();
    AU.addRequired<LoopInfoWrapperPass>();
    AU.addRequired<ScalarEvolutionWrapperPass>();
    AU.addRequired<TargetPassConfig>();
  }
  bool runOnFunction(Function &F) override;

private:
  bool runOnLoop(Loop &L);
  bool willBeCounted(Loop &L) const;
  bool areAlwaysApart(const Loop &L, LoadInst &Load, StoreInst &Store) const;
  bool addHazard(const Loop &L, LoadInst &Load, StoreInst &Store,
                 Hazards &Found) const;
  void addFallback(Loop &L, const Hazards &Tests);

  AAResults *AA = nullptr;
  DominatorTree *DT = nullptr;
  LoopInfo *LI = nullptr;
  ScalarEvolution *SE = nullptr;
};
} // namespace

char ColossusLoopOverlap::ID = 0;
INITIALIZE_PASS_BEGIN(ColossusLoopOverlap, DEBUG_TYPE, PASS_NAME, false, false)
INITIALIZE_PASS_DEPENDENCY(AAResultsWrapperPass)
INITIALIZE_PASS_DEPENDENCY(AssumptionCacheTracker)
INITIALIZE_PASS_DEPENDENCY(DominatorTreeWrapperPass)
INITIALIZE_PASS_DEPENDENCY(LoopInfoWrapperPass)
INITIALIZE_PASS_DEPENDENCY(LoopSimplify)
INITIALIZE_PASS_DEPENDENCY(ScalarEvolutionWrapperPass)
INITIALIZE_PASS_DEPENDENCY(TargetPassConfig)
INITIALIZE_PASS_END(ColossusLoopOverlap, DEBUG_TYPE, PASS_NAME, false, false)

FunctionPass *llvm::createColossusLoopOverlapPass() {
  return new ColossusLoopOverlap;
}

/// Alias analysis compares two accesses of one iteration, so it is asked only
/// about what no iteration changes.
bool ColossusLoopOverlap::areAlwaysApart(const Loop &L, LoadInst &Load,
                                         StoreInst &Store) const {
  bool HasOwnScopes = any_of(*L.getHeader(), IsaPred<NoAliasScopeDeclInst>);
  auto Locate = [&](Instruction &Access) -> std::optional<MemoryLocation> {
    const auto *Base = dyn_cast<SCEVUnknown>(
        SE->getPointerBase(SE->getSCEV(getLoadStorePointerOperand(&Access))));
    if (!Base || !SE->isLoopInvariant(Base, &L))
      return std::nullopt;
    AAMDNodes Tags = Access.getAAMetadata();
    if (HasOwnScopes)
      Tags.Scope = Tags.NoAlias = nullptr;
    return MemoryLocation::getBeforeOrAfter(Base->getValue(), Tags);
  };
  std::optional<MemoryLocation> Read = Locate(Load), Written = Locate(Store);
  return Read && Written && AA->isNoAlias(*Read, *Written);
}

/// Adds the test, if one is needed, that Load does not read what Store wrote an
/// iteration before. Returns false if there is no such test, or it would fail.
bool ColossusLoopOverlap::addHazard(const Loop &L, LoadInst &Load,
                                    StoreInst &Store, Hazards &Found) const {
  if (areAlwaysApart(L, Load, Store))
    return true;
  const DataLayout &DL = Load.getDataLayout();
  auto Address = [&](Value *Pointer) {
    return SE->getPtrToIntExpr(SE->getSCEV(Pointer),
                               DL.getIntPtrType(Pointer->getType()));
  };
  const auto *Read =
      dyn_cast<SCEVAddRecExpr>(Address(Load.getPointerOperand()));
  const SCEV *Written = Address(Store.getPointerOperand());
  if (!Read || Read->getLoop() != &L || isa<SCEVCouldNotCompute>(Written))
    return false;

  uint64_t ReadSize = DL.getTypeStoreSize(Load.getType());
  uint64_t WrittenSize = DL.getTypeStoreSize(getLoadStoreType(&Store));
  const SCEV *Distance =
      SE->getAddExpr(SE->getMinusSCEV(Written, Read->getPostIncExpr(*SE)),
                     SE->getConstant(Read->getType(), WrittenSize - 1));
  uint64_t Width = ReadSize + WrittenSize - 1;
  if (SE->getUnsignedRangeMin(Distance).uge(Width))
    return true;
  if (isa<SCEVConstant>(Distance) || !SE->isLoopInvariant(Distance, &L) ||
      !SCEVExpander(*SE, DL, "")
           .isSafeToExpandAt(Distance, L.getLoopPreheader()->getTerminator()))
    return false;
  Found.insert({Distance, Width});
  return true;
}

/// Makes a copy of L that runs in its place if any of the tests fails.
void ColossusLoopOverlap::addFallback(Loop &L, const Hazards &Tests) {
  BasicBlock *Chooser = L.getLoopPreheader();
  IRBuilder<> Builder(Chooser->getTerminator());
  SCEVExpander Expander(*SE, Chooser->getDataLayout(), "distance");
  SmallVector<Value *, MaxTests> Failures;
  for (auto [Distance, Width] : Tests)
    Failures.push_back(Builder.CreateICmpULT(
        Expander.expandCodeFor(Distance, nullptr, Chooser->getTerminator()),
        ConstantInt::get(Distance->getType(), Width)));
  copyColossusLoop(L, Builder.CreateOr(Failures), ".plain", *LI, *DT, *SE);
  Chooser->getTerminator()->setMetadata(
      LLVMContext::MD_prof,
      MDBuilder(Chooser->getContext()).createUnlikelyBranchWeights());
}

/// Whether an instruction will be a call, which rules out pipelining.
static bool needsCall(const Instruction &I) {
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return !Store->isSimple() || Store->getAlign() < 4 ||
           I.getDataLayout().getTypeStoreSize(
               Store->getValueOperand()->getType()) < 4;
  return I.getType()->getScalarType()->isDoubleTy() ||
         ColossusBuiltin::isOrdinaryCall(I);
}

static bool isFloatArithmetic(const Instruction &I) {
  return I.getType()->isFPOrFPVectorTy() && !isa<LoadInst, PHINode>(I);
}

/// No other loop is pipelined.
bool ColossusLoopOverlap::willBeCounted(Loop &L) const {
  Function &F = *L.getHeader()->getParent();
  HardwareLoopInfo Info(&L);
  return getAnalysis<TargetPassConfig>()
      .getTM<TargetMachine>()
      .getTargetTransformInfo(F)
      .isHardwareLoopProfitable(
          &L, *SE, getAnalysis<AssumptionCacheTracker>().getAssumptionCache(F),
          /*LibInfo=*/nullptr, Info);
}

bool ColossusLoopOverlap::runOnLoop(Loop &L) {
  BasicBlock &Body = *L.getHeader();
  if (L.getNumBlocks() != 1 || !L.isLoopSimplifyForm() || !L.getExitBlock() ||
      any_of(Body, needsCall) || none_of(Body, isFloatArithmetic) ||
      isColossusRemainder(Body) || !willBeCounted(L))
    return false;

  SmallVector<StoreInst *, 4> Stores;
  for (Instruction &I : Body) {
    if (auto *Store = dyn_cast<StoreInst>(&I))
      Stores.push_back(Store);
    else if (I.mayWriteToMemory() && !isAssumeLikeIntrinsic(&I) &&
             !ColossusBuiltin::find(I))
      return false;
  }

  unsigned MaxIterations = SE->getSmallConstantMaxTripCount(&L);
  bool MayCopy = Body.sizeWithoutDebug() <= MaxCopiedSize &&
                 L.isSafeToClone() &&
                 (!MaxIterations || MaxIterations >= MinIterations);
  Hazards Tests;
  SmallVector<LoadInst *, 4> Early;
  for (Instruction &I : Body) {
    auto *Load = dyn_cast<LoadInst>(&I);
    if (!Load || !Load->isSimple())
      continue;
    Hazards Needed = Tests;
    if (all_of(Stores,
               [&](StoreInst *Store) {
                 return addHazard(L, *Load, *Store, Needed);
               }) &&
        Needed.size() <= (MayCopy ? MaxTests : 0)) {
      Tests = Needed;
      Early.push_back(Load);
    }
  }

  if (!Tests.empty())
    addFallback(L, Tests);
  for (LoadInst *Load : Early)
    Load->setMetadata(ColossusInstrInfo::EarlyLoadMetadata,
                      MDNode::get(Load->getContext(), {}));
  return !Early.empty();
}

bool ColossusLoopOverlap::runOnFunction(Function &F) {
  const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
  if (skipFunction(F) || F.hasOptSize() ||
      !TM.getSubtarget<ColossusSubtarget>(F).canCoissue())
    return false;
  AA = &getAnalysis<AAResultsWrapperPass>().getAAResults();
  DT = &getAnalysis<DominatorTreeWrapperPass>().getDomTree();
  LI = &getAnalysis<LoopInfoWrapperPass>().getLoopInfo();
  SE = &getAnalysis<ScalarEvolutionWrapperPass>().getSE();

  bool Changed = false;
  for (Loop *L : LI->getLoopsInPreorder())
    Changed |= runOnLoop(*L);
  return Changed;
}
