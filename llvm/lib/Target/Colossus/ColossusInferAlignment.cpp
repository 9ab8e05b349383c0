//===-- ColossusInferAlignment.cpp ----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Gives each floating-point access the alignment that can be proved for it.
// Unlike LLVM's own passes, this follows an address through the recurrences of
// a loop back to an assumption about any related pointer. With %p assumed to be
// aligned to 8 and %i going 0, 2, 4 and so on,
//
//   %q = getelementptr float, ptr %p, i32 %i
//   %v = load <2 x float>, ptr %q, align 4
//
// gets `align 8`, and so takes one instruction.

#include "ColossusAlignment.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

static constexpr StringLiteral LoopAlignment = "colossus.loop.align";

Align llvm::getColossusLoopAlignment(const Instruction &Access) {
  const MDNode *Node = Access.getMetadata(LoopAlignment);
  if (!Node)
    return Align();
  return Align(
      mdconst::extract<ConstantInt>(Node->getOperand(0))->getZExtValue());
}

void llvm::setColossusLoopAlignment(Instruction &Access, Align Alignment) {
  LLVMContext &Context = Access.getContext();
  Metadata *Bytes = ConstantAsMetadata::get(
      ConstantInt::get(Type::getInt32Ty(Context), Alignment.value()));
  Access.setMetadata(LoopAlignment, MDNode::get(Context, Bytes));
}

Align llvm::proveColossusAlignment(const SCEV *Address,
                                   const Instruction &Context,
                                   ScalarEvolution &SE, AssumptionCache &AC,
                                   const DominatorTree &DT) {
  Align Best;
  auto MeasureFrom = [&](Value *Pointer) {
    const SCEV *Offset = SE.getMinusSCEV(Address, SE.getSCEV(Pointer));
    if (isa<SCEVCouldNotCompute>(Offset))
      return;
    Align Known =
        getKnownAlignment(Pointer, Context.getDataLayout(), &Context, &AC, &DT);
    Align Kept(1U << std::min(SE.getMinTrailingZeros(Offset), 3U));
    Best = std::max(Best, std::min(Known, Kept));
  };

  if (const auto *Base = dyn_cast<SCEVUnknown>(SE.getPointerBase(Address)))
    MeasureFrom(Base->getValue());
  for (Value *Assumption : AC.assumptions())
    if (const auto *Call = cast_or_null<CallInst>(Assumption))
      for (unsigned Index = 0; Index < Call->getNumOperandBundles(); ++Index)
        if (OperandBundleUse Fact = Call->getOperandBundleAt(Index);
            Fact.getTagName() == "align")
          MeasureFrom(Fact.Inputs.front());
  return Best;
}

PreservedAnalyses
ColossusInferAlignmentPass::run(Function &F, FunctionAnalysisManager &FAM) {
  for (Instruction &I : instructions(F)) {
    if (!isa<LoadInst, StoreInst>(I) || !I.getAccessType()->isFPOrFPVectorTy())
      continue;
    I.setMetadata(LoopAlignment, nullptr);
    auto &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
    Align Proved =
        proveColossusAlignment(SE.getSCEV(getLoadStorePointerOperand(&I)), I,
                               SE, FAM.getResult<AssumptionAnalysis>(F),
                               FAM.getResult<DominatorTreeAnalysis>(F));
    if (Proved <= getLoadStoreAlignment(&I))
      continue;
    if (auto *Load = dyn_cast<LoadInst>(&I))
      Load->setAlignment(Proved);
    else
      cast<StoreInst>(I).setAlignment(Proved);
  }
  // No analysis depends on an access's alignment.
  return PreservedAnalyses::all();
}
