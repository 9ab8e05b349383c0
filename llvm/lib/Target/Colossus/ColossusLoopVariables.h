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

class DIExpression;
class MachineInstr;

namespace Colossus {

/// Has Expr first add Step for each iteration of a rpt that is done.
DIExpression *addIterations(const DIExpression *Expr, int64_t Step);

/// Whether Value is a DBG_VALUE that depends on the iteration of a rpt.
bool dependsOnIteration(const MachineInstr &Value);

/// Has such a DBG_VALUE describe the iteration that is Ahead later.
void lookAhead(MachineInstr &Value, int Ahead);

} // namespace Colossus

/// Runs before the vectorizers.
struct ColossusEndLoopVariablesPass
    : PassInfoMixin<ColossusEndLoopVariablesPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSLOOPVARIABLES_H
