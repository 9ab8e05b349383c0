//===-- ColossusEliminateAnd.cpp ------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Removes a mask that cannot change its operand, because every value that
// reaches it was loaded as a byte or a half-word, or is a small constant.
// Selection sees one block at a time, and so leaves
//
//   entry: %a = ldz8 ...
//   loop:  %b = phi %a, %c
//          %d = and %b, 255
//          %c = ldz8 ...
//
// This runs while the code is in SSA form, so %b holds one value for good.

#include "Colossus.h"
#include "ColossusSubtarget.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::Colossus;

#define DEBUG_TYPE "colossus-eliminate-and"
#define PASS_NAME "Colossus unnecessary-and elimination"

/// The bits of its first source that MI keeps, if it is a mask.
static std::optional<uint32_t> getMask(const MachineInstr &MI) {
  if (MI.getOpcode() == AND_mmz)
    return MI.getOperand(2).getImm();
  if (MI.getOpcode() == SORT4X16LO_mmm && MI.getOperand(2).getReg() == Zero)
    return 0xffff;
  return std::nullopt;
}

/// The bits that may be set in the first result of MI.
static uint32_t getPossibleBits(const MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case LDZ8_mmmz:
  case LDZ8_mmmm:
  case LDZ8STEP_mmms:
  case LDZ8STEP_mmmm:
    return 0xff;
  case LDZ16_mmmz:
  case LDZ16_mmmm:
  case LDZ16STEP_mmms:
  case LDZ16STEP_mmmm:
    return 0xffff;
  case SETZI_mz:
    return MI.getOperand(1).isImm() ? MI.getOperand(1).getImm() : ~0U;
  default:
    return getMask(MI).value_or(~0U);
  }
}

static bool fitsMask(const MachineOperand &Source, uint32_t Mask,
                     const MachineRegisterInfo &MRI) {
  SmallVector<const MachineOperand *> Pending = {&Source};
  SmallPtrSet<const MachineInstr *, 8> Seen;
  while (!Pending.empty()) {
    const MachineOperand &Use = *Pending.pop_back_val();
    Register Reg = Use.getReg();
    if (Reg == Zero)
      continue;
    const MachineInstr *Def = Reg.isVirtual() ? MRI.getVRegDef(Reg) : nullptr;
    // A load's second result is its next address.
    if (!Def || Use.getSubReg() ||
        Def->findRegisterDefOperandIdx(Reg, nullptr) != 0)
      return false;
    if (!Seen.insert(Def).second)
      continue;
    if (Def->isPHI() || Def->isCopy())
      append_range(Pending, make_pointer_range(Def->all_uses()));
    else if (getPossibleBits(*Def) & ~Mask)
      return false;
  }
  return true;
}

namespace {
class ColossusEliminateAnd : public MachineFunctionPass {
public:
  static char ID;
  ColossusEliminateAnd() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().set(
        MachineFunctionProperties::Property::IsSSA);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;
};
} // namespace

bool ColossusEliminateAnd::runOnMachineFunction(MachineFunction &MF) {
  if (skipFunction(MF.getFunction()))
    return false;
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      std::optional<uint32_t> Mask = getMask(MI);
      if (!Mask || !fitsMask(MI.getOperand(1), *Mask, MRI))
        continue;
      MI.removeOperand(2);
      MI.setDesc(MF.getSubtarget().getInstrInfo()->get(TargetOpcode::COPY));
      Changed = true;
    }
  return Changed;
}

char ColossusEliminateAnd::ID = 0;
INITIALIZE_PASS(ColossusEliminateAnd, DEBUG_TYPE, PASS_NAME, false, false)

FunctionPass *llvm::createColossusEliminateAndPass() {
  return new ColossusEliminateAnd();
}
