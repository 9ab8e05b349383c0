//===-- ColossusLoopVariables.h ---------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSLOOPVARIABLES_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSLOOPVARIABLES_H

#include "llvm/IR/PassManager.h"

namespace llvm {

class FunctionPass;
class MachineInstr;

FunctionPass *createColossusLoopVariablesPass();
FunctionPass *createColossusLoopValuesPass();

namespace Colossus {

/// Whether Value is a DBG_VALUE that depends on the iteration of a rpt.
bool dependsOnIteration(const MachineInstr &Value);

/// Has such a DBG_VALUE describe the iteration that is Ahead later.
void lookAhead(MachineInstr &Value, int Ahead);

} // namespace Colossus

/// Ends, before each innermost loop, the variables that it assigns. The
/// vectorizer describes none in its copy of a loop, where they would otherwise
/// seem to keep their first values.
struct ColossusEndLoopVariablesPass
    : PassInfoMixin<ColossusEndLoopVariablesPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSLOOPVARIABLES_H
