//===-- ColossusAlignment.h -------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSALIGNMENT_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSALIGNMENT_H

// A 64-bit access faults unless it is aligned to 8, and the loop vectorizer
// knows only the alignment of one element. These passes tell it more.

#include "llvm/IR/PassManager.h"

namespace llvm {

class AssumptionCache;
class DominatorTree;
class SCEV;
class ScalarEvolution;

/// The alignment, up to 8, that Address can be proved to have at Context.
Align proveColossusAlignment(const SCEV *Address, const Instruction &Context,
                             ScalarEvolution &SE, AssumptionCache &AC,
                             const DominatorTree &DT);

/// The alignment that a scalar access would have once its loop is vectorized.
/// It guides the cost model alone, so a stale one cannot cause a fault.
Align getColossusLoopAlignment(const Instruction &Access);
void setColossusLoopAlignment(Instruction &Access, Align Alignment);

/// Runs before the vectorizers.
struct ColossusAlignLoopsPass : PassInfoMixin<ColossusAlignLoopsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Runs after the vectorizers.
struct ColossusInferAlignmentPass : PassInfoMixin<ColossusInferAlignmentPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSALIGNMENT_H
