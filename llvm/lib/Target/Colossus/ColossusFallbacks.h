//===-- ColossusFallbacks.h -------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSFALLBACKS_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSFALLBACKS_H

// LLVM follows one description of a variable at a time, and drops it with its
// register. A second one travels as an artificial variable, the fallback. That
// needs a record wherever the variable is assigned.
//
// LLVM also drops a description that comes after its register's last use, as it
// may once the scheduler has mixed two lines. So another artificial variable
// numbers the versions, and an earlier description of the same one serves.

#include "llvm/IR/PassManager.h"

namespace llvm {

class DILocalVariable;
class FunctionPass;
class PassRegistry;

namespace Colossus {

DILocalVariable *getFallback(const DILocalVariable &V);
/// Its value is the number of a version of \p V, or 0 for none.
DILocalVariable *getVersion(const DILocalVariable &V);

/// The variable whose fallback or version \p V is, or else \p V.
const DILocalVariable &getOriginal(const DILocalVariable &V);

} // namespace Colossus

/// Runs before any optimisation.
struct ColossusLaunchValuesPass : PassInfoMixin<ColossusLaunchValuesPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &MAM);
};

/// Runs after LiveDebugValues, and removes both kinds of artificial variable.
FunctionPass *createColossusFallbacksPass();
void initializeColossusFallbacksPass(PassRegistry &);

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSFALLBACKS_H
