//===-- ColossusSunkCode.cpp ----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Mends the debug information of instructions that were sunk out of, or past,
// a loop. A store gets the line of the loop itself:
//
//   1  for (i = 0; i < n; ++i)         1  for (i = 0; i < n; ++i)
//   2    *total += a[i];          =>   2    sum += a[i];
//                                      1  *total = sum;
//
// It comes after the last step of the loop's variables, which on a line of the
// body would seem wrong.
//
// A variable that is assigned a sunk value is computed from its operands, or
// ended. LLVM would move the assignment too, and leave the old value in view.

#include "Colossus.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/InitializePasses.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

#define DEBUG_TYPE "colossus-sunk-code"
#define PASS_NAME "Colossus debug information of sunk code"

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

static void salvageSunkValues(DbgVariableRecord &Record,
                              const Instruction &Next,
                              const DominatorTree &DT) {
  auto IsSunk = [&](Value *V) { return V && !DT.dominates(V, &Next); };
  while (!Record.isKillLocation() && any_of(Record.location_ops(), IsSunk))
    salvageDebugInfoForDbgValues(
        *cast<Instruction>(*find_if(Record.location_ops(), IsSunk)), {},
        &Record);
}

namespace {
class ColossusSunkCode : public FunctionPass {
public:
  static char ID;

  ColossusSunkCode() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<DominatorTreeWrapperPass>();
    AU.addRequired<LoopInfoWrapperPass>();
    AU.setPreservesAll();
  }
  bool runOnFunction(Function &F) override;
};
} // namespace

char ColossusSunkCode::ID = 0;
INITIALIZE_PASS_BEGIN(ColossusSunkCode, DEBUG_TYPE, PASS_NAME, false, false)
INITIALIZE_PASS_DEPENDENCY(DominatorTreeWrapperPass)
INITIALIZE_PASS_DEPENDENCY(LoopInfoWrapperPass)
INITIALIZE_PASS_END(ColossusSunkCode, DEBUG_TYPE, PASS_NAME, false, false)

FunctionPass *llvm::createColossusSunkCodePass() {
  return new ColossusSunkCode;
}

bool ColossusSunkCode::runOnFunction(Function &F) {
  if (!F.getSubprogram())
    return false;
  LoopInfo &LI = getAnalysis<LoopInfoWrapperPass>().getLoopInfo();
  for (Loop *L : LI.getLoopsInPreorder())
    moveSunkStoresToLoop(*L);

  const auto &DT = getAnalysis<DominatorTreeWrapperPass>().getDomTree();
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      if (Record.isDbgValue())
        salvageSunkValues(Record, I, DT);
  return true;
}
