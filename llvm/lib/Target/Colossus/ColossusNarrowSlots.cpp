//===-- ColossusNarrowSlots.cpp -------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Says that a narrow variable which is spilt, or is an argument on the stack,
// is the value of its whole slot:
//
//   DBG_VALUE %stack.0, 0, "c"   =>   DBG_VALUE %stack.0, 0, "c", stack_value
//
// The code loads the word, and relies on its having been extended. A debugger
// that took the slot for the variable's address would assign to only a part.
// Frame lowering adds the load, so this runs between allocation and that.

#include "Colossus.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

#define DEBUG_TYPE "colossus-narrow-slots"

namespace {
class ColossusNarrowSlots : public MachineFunctionPass {
public:
  static char ID;

  ColossusNarrowSlots() : MachineFunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;
};
} // namespace

char ColossusNarrowSlots::ID = 0;
INITIALIZE_PASS(ColossusNarrowSlots, DEBUG_TYPE,
                "Colossus variables in wider slots", false, false)

FunctionPass *llvm::createColossusNarrowSlotsPass() {
  return new ColossusNarrowSlots;
}

static bool isInWiderSlot(const MachineInstr &MI) {
  if (!MI.isDebugOffsetImm() || !MI.getDebugOperand(0).isFI() ||
      MI.getDebugExpression()->getNumElements())
    return false;
  const MachineFrameInfo &MFI = MI.getMF()->getFrameInfo();
  int Slot = MI.getDebugOperand(0).getIndex();
  return (MFI.isSpillSlotObjectIndex(Slot) ||
          MFI.isImmutableObjectIndex(Slot)) &&
         MFI.getObjectSize(Slot) == 4 &&
         MI.getDebugVariable()->getSizeInBits().value_or(32) < 32;
}

bool ColossusNarrowSlots::runOnMachineFunction(MachineFunction &MF) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (isInWiderSlot(MI)) {
        MI.getDebugExpressionOp().setMetadata(DIExpression::get(
            MF.getFunction().getContext(), dwarf::DW_OP_stack_value));
        Changed = true;
      }
  return Changed;
}
