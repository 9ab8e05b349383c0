//===-- ColossusLoopBounds.cpp --------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// `rpt` needs proof that a count fits its counter, and the vectorizer's
// arithmetic hides it. So a loop's bound is recorded beforehand:
//
//   !llvm.loop !{!"colossus.loop.iterations", i32 65535}
//
// Neither the vector loop nor its remainder makes more iterations than that.

#include "ColossusLoopBounds.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

static constexpr char Iterations[] = "colossus.loop.iterations";

/// Bounds the branches back of `for (end = p + n; p < end; ++p)`, where scalar
/// evolution allows for an end that lies anywhere.
static uint64_t getMaxRepeatsBeforeEnd(const Loop &L, ScalarEvolution &SE) {
  using namespace PatternMatch;
  ICmpInst::Predicate Predicate;
  Value *Next, *End;
  if (!match(L.getLoopLatch()->getTerminator(),
             m_Br(m_ICmp(Predicate, m_Value(Next), m_Value(End)),
                  m_SpecificBB(L.getHeader()), m_BasicBlock())) ||
      Predicate != ICmpInst::ICMP_ULT)
    return UINT32_MAX;
  const auto *Walk = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Next));
  if (!Walk || Walk->getLoop() != &L || !Walk->hasNoUnsignedWrap())
    return UINT32_MAX;
  const auto *Step = dyn_cast<SCEVConstant>(Walk->getStepRecurrence(SE));
  const SCEV *Left = SE.getMinusSCEV(SE.getSCEV(End), Walk->getStart());
  if (!Step || Step->isZero() || isa<SCEVCouldNotCompute>(Left))
    return UINT32_MAX;
  APInt Most = SE.getUnsignedRangeMax(SE.applyLoopGuards(Left, &L));
  return APIntOps::RoundingUDiv(Most, Step->getAPInt(), APInt::Rounding::UP)
      .getLimitedValue(UINT32_MAX);
}

uint64_t llvm::getColossusMaxIterations(const Loop &L, const SCEV *Repeats,
                                        ScalarEvolution &SE) {
  uint64_t Most =
      SE.getUnsignedRangeMax(SE.applyLoopGuards(Repeats, &L)).getZExtValue();
  if (const auto *Bound = dyn_cast<SCEVConstant>(SE.getExitCount(
          &L, L.getLoopLatch(), ScalarEvolution::ConstantMaximum)))
    Most = std::min(Most, Bound->getAPInt().getZExtValue());
  Most = std::min(Most, getMaxRepeatsBeforeEnd(L, SE));
  // The vectorizer makes each loop's description from its original's.
  if (getBooleanLoopAttribute(&L, "llvm.loop.isvectorized"))
    if (std::optional<int> Recorded =
            getOptionalIntLoopAttribute(&L, Iterations))
      return std::min<uint64_t>(Most + 1, *Recorded);
  return Most + 1;
}

bool llvm::isColossusRemainder(const BasicBlock &Body) {
  MDNode *Loop = Body.getTerminator()->getMetadata(LLVMContext::MD_loop);
  return findOptionMDForLoopID(Loop, "llvm.loop.isvectorized") &&
         findOptionMDForLoopID(Loop, "llvm.loop.unroll.runtime.disable") &&
         none_of(Body, [](const Instruction &I) {
           return I.getType()->isVectorTy() ||
                  (isa<StoreInst>(I) &&
                   I.getOperand(0)->getType()->isVectorTy());
         });
}

PreservedAnalyses ColossusLoopBoundsPass::run(Function &F,
                                              FunctionAnalysisManager &FAM) {
  for (Loop *L : FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    BasicBlock *Latch = L->getLoopLatch();
    if (!L->isInnermost() || !Latch || L->getExitingBlock() != Latch)
      continue;
    auto &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
    const SCEV *Repeats = SE.getExitCount(L, Latch);
    if (isa<SCEVCouldNotCompute>(Repeats) ||
        SE.getTypeSizeInBits(Repeats->getType()) > 32)
      continue;
    if (uint64_t Most = getColossusMaxIterations(*L, Repeats, SE);
        isUInt<16>(Most))
      addStringMetadataToLoop(L, Iterations, Most);
  }
  return PreservedAnalyses::all();
}
