//===-- ColossusSlotValues.cpp --------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Mends the descriptions of the variables that allocation leaves in stack
// slots.
//
// LiveDebugValues takes a slot for an address that is always good, so a
// variable is ended where something else is spilt there:
//
//   DBG_VALUE %stack.0, 0, "a"        DBG_VALUE %stack.0, 0, "a"
//   st32 $m1, %stack.0           =>   st32 $m1, %stack.0
//                                     DBG_VALUE $noreg, "a"
//
// The code loads a narrow variable as a word, and relies on its having been
// extended. It is described as the value of that word, so that a debugger does
// not assign to only a part. Frame lowering adds the load to the description.

#include "Colossus.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

#define DEBUG_TYPE "colossus-slot-values"

namespace {
class ColossusSlotValues : public MachineFunctionPass {
public:
  static char ID;

  ColossusSlotValues() : MachineFunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;
};
} // namespace

char ColossusSlotValues::ID = 0;
INITIALIZE_PASS(ColossusSlotValues, DEBUG_TYPE,
                "Colossus variables in stack slots", false, false)

FunctionPass *llvm::createColossusSlotValuesPass() {
  return new ColossusSlotValues;
}

static bool describesSame(const MachineInstr &A, const MachineInstr &B) {
  return A.isDebugValue() && A.getDebugVariable() == B.getDebugVariable() &&
         A.getDebugLoc()->getInlinedAt() == B.getDebugLoc()->getInlinedAt() &&
         A.getDebugExpression()->getFragmentInfo() ==
             B.getDebugExpression()->getFragmentInfo();
}

/// Whether MI stores to a spill slot that Value names.
static bool overwrites(const MachineInstr &MI, const MachineInstr &Value) {
  const MachineFrameInfo &MFI = MI.getMF()->getFrameInfo();
  return MI.mayStore() && any_of(MI.operands(), [&](const MachineOperand &MO) {
           return MO.isFI() && MFI.isSpillSlotObjectIndex(MO.getIndex()) &&
                  any_of(Value.debug_operands(),
                         [&](const MachineOperand &Own) {
                           return Own.isIdenticalTo(MO);
                         });
         });
}

/// Follows each way from Value, as far as its variable is described by it.
static void endWhereOverwritten(MachineInstr &Value) {
  using Point = std::pair<MachineBasicBlock *, MachineBasicBlock::iterator>;
  SmallVector<Point> Pending = {
      {Value.getParent(), std::next(Value.getIterator())}};
  SmallPtrSet<MachineBasicBlock *, 8> Seen;
  while (!Pending.empty()) {
    auto [MBB, From] = Pending.pop_back_val();
    auto End = std::find_if(From, MBB->end(), [&](const MachineInstr &MI) {
      return describesSame(MI, Value) || overwrites(MI, Value);
    });
    if (End == MBB->end()) {
      for (MachineBasicBlock *Next : MBB->successors())
        if (Seen.insert(Next).second)
          Pending.push_back({Next, Next->begin()});
    } else if (!End->isDebugValue()) {
      BuildMI(
          *MBB, std::next(End), Value.getDebugLoc(),
          Value.getMF()->getSubtarget().getInstrInfo()->get(
              TargetOpcode::DBG_VALUE),
          /*IsIndirect=*/false, Register(), Value.getDebugVariable(),
          DIExpression::convertToUndefExpression(Value.getDebugExpression()));
    }
  }
}

static bool isInWiderSlot(const MachineInstr &Value) {
  if (!Value.isDebugOffsetImm() || Value.getDebugExpression()->getNumElements())
    return false;
  const MachineFrameInfo &MFI = Value.getMF()->getFrameInfo();
  int Slot = Value.getDebugOperand(0).getIndex();
  return (MFI.isSpillSlotObjectIndex(Slot) ||
          MFI.isImmutableObjectIndex(Slot)) &&
         MFI.getObjectSize(Slot) == 4 &&
         Value.getDebugVariable()->getSizeInBits().value_or(32) < 32;
}

bool ColossusSlotValues::runOnMachineFunction(MachineFunction &MF) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (!MI.isDebugValue() ||
          none_of(MI.debug_operands(), std::mem_fn(&MachineOperand::isFI)))
        continue;
      Changed = true;
      endWhereOverwritten(MI);
      if (isInWiderSlot(MI))
        MI.getDebugExpressionOp().setMetadata(DIExpression::get(
            MF.getFunction().getContext(), dwarf::DW_OP_stack_value));
    }
  return Changed;
}
