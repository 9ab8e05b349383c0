//===-- ColossusLoopCopy.cpp ----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// LLVM's LoopVersioning does not serve: it tests only for overlapping ranges.

#include "ColossusLoopCopy.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

Loop &llvm::copyColossusLoop(Loop &L, Value *Condition, const Twine &Suffix,
                             LoopInfo &LI, DominatorTree &DT,
                             ScalarEvolution &SE) {
  formLCSSA(L, DT, &LI, &SE);
  BasicBlock *Chooser = L.getLoopPreheader(), *Exit = L.getExitBlock();
  BasicBlock *Preheader =
      SplitBlock(Chooser, Chooser->getTerminator(), &DT, &LI);
  ValueToValueMapTy Map;
  SmallVector<BasicBlock *, 2> Blocks;
  Loop &Copy =
      *cloneLoopWithPreheader(Exit, Chooser, &L, Map, Suffix, &LI, &DT, Blocks);
  remapInstructionsInBlocks(Blocks, Map);
  ReplaceInstWithInst(
      Chooser->getTerminator(),
      BranchInst::Create(Copy.getLoopPreheader(), Preheader, Condition));
  DT.changeImmediateDominator(Exit, Chooser);

  for (PHINode &Phi : Exit->phis()) {
    Value *Result = Phi.getIncomingValue(0), *Copied = Map.lookup(Result);
    SE.forgetLcssaPhiWithNewPredecessor(&L, &Phi);
    Phi.addIncoming(Copied ? Copied : Result, Copy.getHeader());
  }
  return Copy;
}
