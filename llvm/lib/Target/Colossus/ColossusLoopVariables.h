//===-- ColossusLoopVariables.h ---------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSLOOPVARIABLES_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSLOOPVARIABLES_H

// What keeps the variables of loops true, and their indices available.

#include "llvm/IR/PassManager.h"

namespace llvm {

class FunctionPass;
class MachineInstr;
class PassRegistry;

namespace Colossus {

/// Has an expression add Step for each iteration that is done, of the loop
/// around it that has the given Depth.
void addIterations(SmallVectorImpl<uint64_t> &Ops, unsigned Depth,
                   int64_t Step);

/// The depth of the loop on whose iteration Value depends, or 0 if it is no
/// such DBG_VALUE.
unsigned getIterationDepth(const MachineInstr &Value);

/// Has such a DBG_VALUE describe the iteration that is Ahead later.
void lookAhead(MachineInstr &Value, int Ahead);

/// Has it describe one iteration, for a copy of it outside its loop.
void setIterationsDone(MachineInstr &Value, unsigned Done);

} // namespace Colossus

/// Runs after the last pass that calls addIterations.
FunctionPass *createColossusIterationsPass();
void initializeColossusIterationsPass(PassRegistry &);

/// Runs before the vectorizers.
struct ColossusEndLoopVariablesPass
    : PassInfoMixin<ColossusEndLoopVariablesPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSLOOPVARIABLES_H
