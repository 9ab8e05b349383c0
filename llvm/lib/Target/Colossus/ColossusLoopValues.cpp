//===-- ColossusLoopValues.cpp --------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Prepares the DBG_VALUEs of loops for LiveDebugValues, now that the blocks are
// final. One that depends on a loop's iteration ends with that loop, and is
// dropped from any code that was copied out of it.

#include "Colossus.h"
#include "ColossusLoopVariables.h"
#include "ColossusVariableTrail.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/InitializePasses.h"

using namespace llvm;

#define DEBUG_TYPE "colossus-loop-values"
#define PASS_NAME "Colossus loop values"

static void confineToLoop(MachineInstr &Value, const MachineLoop *L) {
  if (!L || L->getLoopDepth() != Colossus::getIterationDepth(Value))
    return Colossus::endValue(Value);
  SmallVector<MachineBasicBlock *> Exits;
  L->getUniqueExitBlocks(Exits);
  for (MachineBasicBlock *Exit : Exits)
    Colossus::endValue(
        *Exit->insert(Exit->begin(), Value.getMF()->CloneMachineInstr(&Value)));
}

namespace {
class ColossusLoopValues : public MachineFunctionPass {
public:
  static char ID;

  ColossusLoopValues() : MachineFunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineLoopInfoWrapperPass>();
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!MF.getFunction().getSubprogram())
      return false;
    MachineLoopInfo &MLI = getAnalysis<MachineLoopInfoWrapperPass>().getLI();
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB)
        if (Colossus::getIterationDepth(MI))
          confineToLoop(MI, MLI.getLoopFor(&MBB));
    // This chooses the LiveDebugValues that follows values, and not places. The
    // other takes a copy or spill in a loop's first iteration for that in all.
    MF.setUseDebugInstrRef(!MF.getFunction().hasOptNone());
    return true;
  }
};
} // namespace

char ColossusLoopValues::ID = 0;
INITIALIZE_PASS_BEGIN(ColossusLoopValues, DEBUG_TYPE, PASS_NAME, false, false)
INITIALIZE_PASS_DEPENDENCY(MachineLoopInfoWrapperPass)
INITIALIZE_PASS_END(ColossusLoopValues, DEBUG_TYPE, PASS_NAME, false, false)

FunctionPass *llvm::createColossusLoopValuesPass() {
  return new ColossusLoopValues;
}
