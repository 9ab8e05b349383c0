//===-- ColossusStackVariables.h --------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSSTACKVARIABLES_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSSTACKVARIABLES_H

// What keeps the variables on the stack true, and at their addresses.

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/PassManager.h"

namespace llvm {

class BatchAAResults;
class FunctionPass;
class PassRegistry;

/// Runs after each round of simplification.
struct ColossusTrackStoresPass : PassInfoMixin<ColossusTrackStoresPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

namespace Colossus {
/// The bits of a stack slot that \p I writes, if they are always the same.
std::optional<at::AssignmentInfo> getAssignment(const Instruction &I);

/// Ends each variable where a store or a call that wrote to it has been
/// deleted, and removes the records by which ColossusTrackStoresPass follows
/// those.
void endAtDeletedStores(Function &F, BatchAAResults &AA);
} // namespace Colossus

/// Runs before the back end merges or moves any store.
FunctionPass *createColossusStackVariablesPass();
void initializeColossusStackVariablesPass(PassRegistry &);

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSSTACKVARIABLES_H
