//===-- ColossusCalls.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSCALLS_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSCALLS_H

// The passes that give a meaning to calls, by their names.

#include "llvm/IR/PassManager.h"

namespace llvm {

class ColossusTargetMachine;

struct ColossusIntrinsicCallsPass : PassInfoMixin<ColossusIntrinsicCallsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &);
  static bool isRequired() { return true; }
};

class ColossusLibmCallsPass : public PassInfoMixin<ColossusLibmCallsPass> {
public:
  explicit ColossusLibmCallsPass(const ColossusTargetMachine &TM) : TM(TM) {}
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &);
  static bool isRequired() { return true; }

private:
  const ColossusTargetMachine &TM;
};

class ColossusExpandBuiltinsPass
    : public PassInfoMixin<ColossusExpandBuiltinsPass> {
public:
  explicit ColossusExpandBuiltinsPass(const ColossusTargetMachine &TM)
      : TM(TM) {}
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &);
  static bool isRequired() { return true; }

private:
  const ColossusTargetMachine &TM;
};

struct ColossusFoldBuiltinsPass : PassInfoMixin<ColossusFoldBuiltinsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &);
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSCALLS_H
