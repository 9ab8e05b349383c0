//===-- ColossusLoopValues.cpp --------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Prepares the DBG_VALUEs of loops for LiveDebugValues, now that it is known
// which loops are a rpt. An index that ColossusLoopIndices.cpp has described by
// the iteration ends with its rpt, and is dropped from any other loop.

#include "Colossus.h"
#include "ColossusLoopVariables.h"
#include "ColossusSubtarget.h"
#include "ColossusVariableTrail.h"
#include "llvm/CodeGen/MachineFunctionPass.h"

using namespace llvm;

#define DEBUG_TYPE "colossus-loop-values"

static void confineToLoop(MachineInstr &Value) {
  MachineBasicBlock &MBB = *Value.getParent();
  if (!ColossusInstrInfo::isRepeatBody(MBB))
    return Colossus::endValue(Value);
  for (MachineBasicBlock *Exit : MBB.successors())
    if (Exit != &MBB)
      Colossus::endValue(*Exit->insert(
          Exit->begin(), MBB.getParent()->CloneMachineInstr(&Value)));
}

namespace {
class ColossusLoopValues : public MachineFunctionPass {
public:
  static char ID;

  ColossusLoopValues() : MachineFunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!MF.getFunction().getSubprogram())
      return false;
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB)
        if (Colossus::dependsOnIteration(MI))
          confineToLoop(MI);
    // This chooses the LiveDebugValues that follows values, and not places. The
    // other takes a copy or spill in a loop's first iteration for that in all.
    MF.setUseDebugInstrRef(!MF.getFunction().hasOptNone());
    return true;
  }
};
} // namespace

char ColossusLoopValues::ID = 0;
INITIALIZE_PASS(ColossusLoopValues, DEBUG_TYPE, "Colossus loop values", false,
                false)

FunctionPass *llvm::createColossusLoopValuesPass() {
  return new ColossusLoopValues;
}
