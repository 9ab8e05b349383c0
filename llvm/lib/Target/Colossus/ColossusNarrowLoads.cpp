//===-- ColossusNarrowLoads.cpp -------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Describes a variable that is loaded narrow by its extension:
//
//   %c = load i8, ptr %p               %c = load i8, ptr %p
//     #dbg_value(%c, "c")         =>   %wide = sext i8 %c to i32
//   ...                                  #dbg_value(%wide, "c")
//   %wide = sext i8 %c to i32          ...
//
// Selection makes one instruction of the two, and would lose the variable with
// the load. The extension moves without -g too, since -g must not change the
// code. No expression minds the bits above, after ColossusDebugArithmetic.cpp.

#include "Colossus.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Pass.h"

using namespace llvm;

#define DEBUG_TYPE "colossus-narrow-loads"

namespace {
class ColossusNarrowLoads : public FunctionPass {
public:
  static char ID;

  ColossusNarrowLoads() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
  }
  bool runOnFunction(Function &F) override;
};
} // namespace

char ColossusNarrowLoads::ID = 0;
INITIALIZE_PASS(ColossusNarrowLoads, DEBUG_TYPE,
                "Colossus variables of narrow loads", false, false)

FunctionPass *llvm::createColossusNarrowLoadsPass() {
  return new ColossusNarrowLoads;
}

static void describeByExtension(LoadInst &Load, Instruction &Extension) {
  SmallVector<DbgValueInst *, 0> Intrinsics;
  SmallVector<DbgVariableRecord *, 2> Records;
  findDbgValues(Intrinsics, &Load, &Records);
  for (DbgVariableRecord *Record : Records)
    Record->replaceVariableLocationOp(&Load, &Extension);
}

bool ColossusNarrowLoads::runOnFunction(Function &F) {
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    auto *Load = dyn_cast<LoadInst>(&I);
    if (!Load || !Load->hasOneUse())
      continue;
    Instruction *Extension = Load->user_back();
    if (!isa<SExtInst, ZExtInst>(Extension) ||
        !Extension->getType()->isIntegerTy() ||
        Extension->getType()->getIntegerBitWidth() > 32 ||
        Extension->getParent() != Load->getParent())
      continue;
    Extension->moveAfter(Load);
    describeByExtension(*Load, *Extension);
    Changed = true;
  }
  return Changed;
}
