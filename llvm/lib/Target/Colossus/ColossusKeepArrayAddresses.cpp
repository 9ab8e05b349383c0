//===-- ColossusKeepArrayAddresses.cpp ------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// At -O0, keeps the address of each variable-length array in the frame, where a
// debugger can always find it:
//
//                                  %slot = alloca ptr
//   %a = alloca i32, i32 %n   =>   %a = alloca i32, i32 %n
//                                  store ptr %a, ptr %slot
//     #dbg_declare(%a)               #dbg_declare(%slot, DW_OP_deref)
//
// The store is made without -g too, since -g must not change the code.

#include "Colossus.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Pass.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

#define DEBUG_TYPE "colossus-keep-array-addresses"
#define PASS_NAME "Colossus variable-length array addresses"

namespace {
class ColossusKeepArrayAddresses : public FunctionPass {
public:
  static char ID;
  ColossusKeepArrayAddresses() : FunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
  }
  bool runOnFunction(Function &F) override;
};
} // namespace

bool ColossusKeepArrayAddresses::runOnFunction(Function &F) {
  if (!F.hasOptNone())
    return false;
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    auto *Array = dyn_cast<AllocaInst>(&I);
    if (!Array || Array->isStaticAlloca())
      continue;
    Value *Slot = new AllocaInst(I.getType(), 0, "", F.front().begin());
    auto *Store = new StoreInst(Array, Slot, /*isVolatile=*/false, Align(4));
    Store->insertAfter(Array);
    Store->setDebugLoc(Array->getDebugLoc());
    DIBuilder Builder(*F.getParent());
    replaceDbgDeclare(Array, Slot, Builder, DIExpression::DerefBefore, 0);
    Changed = true;
  }
  return Changed;
}

char ColossusKeepArrayAddresses::ID = 0;
INITIALIZE_PASS(ColossusKeepArrayAddresses, DEBUG_TYPE, PASS_NAME, false, false)

FunctionPass *llvm::createColossusKeepArrayAddressesPass() {
  return new ColossusKeepArrayAddresses();
}
