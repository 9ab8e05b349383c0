//===-- ColossusSunkStores.cpp --------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Gives a store that was sunk out of a loop the line of the loop itself:
//
//   1  for (i = 0; i < n; ++i)         1  for (i = 0; i < n; ++i)
//   2    *total += a[i];          =>   2    sum += a[i];
//                                      1  *total = sum;
//
// It comes after the last step of the loop's variables, which on a line of the
// body would seem wrong.

#include "Colossus.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/InitializePasses.h"

using namespace llvm;

#define DEBUG_TYPE "colossus-sunk-stores"
#define PASS_NAME "Colossus lines of sunk stores"

static void moveSunkStoresToLoop(const Loop &L) {
  Loop::LocRange Range = L.getLocRange();
  const DebugLoc &Start = Range.getStart(), &End = Range.getEnd();
  BasicBlock *Latch = L.getLoopLatch();
  if (!Start || !End || !Latch)
    return;
  for (BasicBlock *Exit : successors(Latch)) {
    if (L.contains(Exit))
      continue;
    for (Instruction &I : *Exit) {
      auto *Store = dyn_cast<StoreInst>(&I);
      if (!Store)
        continue;
      auto *Value = dyn_cast<Instruction>(Store->getValueOperand());
      const DebugLoc &DL = Store->getDebugLoc();
      if (Value && (L.contains(Value) || isa<PHINode>(Value)) && DL &&
          DL.getInlinedAt() == Start.getInlinedAt() &&
          DL.getLine() > Start.getLine() && DL.getLine() <= End.getLine())
        Store->setDebugLoc(Start);
    }
  }
}

namespace {
class ColossusSunkStores : public FunctionPass {
public:
  static char ID;

  ColossusSunkStores() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<LoopInfoWrapperPass>();
    AU.setPreservesAll();
  }
  bool runOnFunction(Function &F) override;
};
} // namespace

char ColossusSunkStores::ID = 0;
INITIALIZE_PASS_BEGIN(ColossusSunkStores, DEBUG_TYPE, PASS_NAME, false, false)
INITIALIZE_PASS_DEPENDENCY(LoopInfoWrapperPass)
INITIALIZE_PASS_END(ColossusSunkStores, DEBUG_TYPE, PASS_NAME, false, false)

FunctionPass *llvm::createColossusSunkStoresPass() {
  return new ColossusSunkStores;
}

bool ColossusSunkStores::runOnFunction(Function &F) {
  if (!F.getSubprogram())
    return false;
  LoopInfo &LI = getAnalysis<LoopInfoWrapperPass>().getLoopInfo();
  for (Loop *L : LI.getLoopsInPreorder())
    moveSunkStoresToLoop(*L);
  return true;
}
