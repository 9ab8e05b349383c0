//===-- ColossusEndLoopVariables.cpp --------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Ends, before each innermost loop, the variables that it assigns:
//
//   #dbg_value(0, "sum")               #dbg_value(0, "sum")
//                                      #dbg_value(poison, "sum")
//   loop:                         =>   loop:
//     #dbg_value(%sum, "sum")            #dbg_value(%sum, "sum")
//
// The vectorizer describes only the indices in its copy of a loop, where the
// others would seem to keep their first values.

#include "ColossusLoopVariables.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

static void endVariables(const Loop &L, BasicBlock &Entry) {
  SmallDenseSet<DebugVariable> Ended;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange())) {
        if (!Record.isDbgValue() || !Ended.insert(&Record).second)
          continue;
        DbgVariableRecord *End = Record.clone();
        End->setKillLocation();
        Entry.insertDbgRecordBefore(End, Entry.getTerminator()->getIterator());
      }
}

PreservedAnalyses
ColossusEndLoopVariablesPass::run(Function &F, FunctionAnalysisManager &FAM) {
  for (Loop *L : FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    for (BasicBlock *Entry : predecessors(L->getHeader()))
      if (L->isInnermost() && !L->contains(Entry))
        endVariables(*L, *Entry);
  return PreservedAnalyses::all();
}
