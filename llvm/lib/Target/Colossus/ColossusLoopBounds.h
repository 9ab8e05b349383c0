//===-- ColossusLoopBounds.h ------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSLOOPBOUNDS_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSLOOPBOUNDS_H

#include "llvm/IR/PassManager.h"

namespace llvm {

class BasicBlock;
class Loop;
class SCEV;
class ScalarEvolution;

/// The most iterations that \p L can make, if its latch is left after Repeats
/// branches back.
uint64_t getColossusMaxIterations(const Loop &L, const SCEV *Repeats,
                                  ScalarEvolution &SE);

/// Whether a loop of one block only does the few elements that a vector loop
/// leaves over.
bool isColossusRemainder(const BasicBlock &Body);

/// Runs before the vectorizers.
struct ColossusLoopBoundsPass : PassInfoMixin<ColossusLoopBoundsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSLOOPBOUNDS_H
