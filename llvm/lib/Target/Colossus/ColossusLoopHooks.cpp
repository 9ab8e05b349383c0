//===-- ColossusLoopHooks.cpp ---------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// What LLVM's generic loop passes are told about a tile.

#include "ColossusBuiltins.h"
#include "ColossusLoopBounds.h"
#include "ColossusTargetTransformInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

/// The instructions that working out a count may take. The most is enough for
/// `for (i = worker; i < n; i += 6)`.
static unsigned getCountBudget(const Function &F, uint64_t MaxIterations) {
  return F.hasOptSize() ? 3 : std::clamp<uint64_t>(MaxIterations, 12, 32);
}

/// Whether a counter would need one of the three registers that survive a call,
/// and would free none.
static bool crowdsCalls(const Loop &L, const SCEV *Repeats) {
  return isa<SCEVConstant>(Repeats) &&
         any_of(L.blocks(), [](const BasicBlock *BB) {
           return any_of(*BB, ColossusBuiltin::isOrdinaryCall);
         });
}

bool ColossusTTIImpl::isHardwareLoopProfitable(Loop *L, ScalarEvolution &SE,
                                               AssumptionCache &,
                                               TargetLibraryInfo *,
                                               HardwareLoopInfo &Info) const {
  BasicBlock *Latch = L->getLoopLatch(), *Preheader = L->getLoopPreheader();
  if (!Latch || !Preheader || !L->isLoopExiting(Latch))
    return false;
  const SCEV *Repeats = SE.getExitCount(L, Latch);
  if (isa<SCEVCouldNotCompute>(Repeats) ||
      SE.getTypeSizeInBits(Repeats->getType()) > 32 || crowdsCalls(*L, Repeats))
    return false;

  // The pass counts at the first exit that it can, and brnzdec goes last.
  SmallVector<BasicBlock *, 4> Exiting;
  L->getExitingBlocks(Exiting);
  if (any_of(Exiting, [&](BasicBlock *BB) {
        return BB != Latch && !isa<SCEVCouldNotCompute>(SE.getExitCount(L, BB));
      }))
    return false;

  const Function &F = *Latch->getParent();
  TargetTransformInfo Costs = TM.getTargetTransformInfo(F);
  uint64_t MaxIterations = getColossusMaxIterations(*L, Repeats, SE);
  if (SCEVExpander(SE, getDataLayout(), "count")
          .isHighCostExpansion(Repeats, L, getCountBudget(F, MaxIterations),
                               &Costs, Preheader->getTerminator()))
    return false;

  // The type of the decrement is the width of the counter that is needed.
  unsigned Bits = ST->getRepeatCountBits();
  if (Exiting.size() > 1 || !isUIntN(Bits, MaxIterations))
    Bits = 32;
  Info.LoopDecrement =
      ConstantInt::get(IntegerType::get(Latch->getContext(), Bits), 1);
  Info.IsNestingLegal = true;
  return true;
}

TargetTransformInfo::AddressingModeKind
ColossusTTIImpl::getPreferredAddressingMode(const Loop *,
                                            ScalarEvolution *) const {
  return TTI::AMK_PostIndexed;
}

// Strength reduction asks these about the type of the pointer.
bool ColossusTTIImpl::isIndexedLoadLegal(TTI::MemIndexedMode Mode, Type *,
                                         const DataLayout &) const {
  return Mode == TTI::MIM_PostInc;
}

bool ColossusTTIImpl::isIndexedStoreLegal(TTI::MemIndexedMode Mode, Type *,
                                          const DataLayout &) const {
  return Mode == TTI::MIM_PostInc;
}
