//===-- ColossusReuseZero.cpp ---------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Passes on the register that a branch has just found to be zero, in place of a
// constant zero:
//
//     brnz %c, loop                          brnz %c, loop
//   exit:                             =>   exit:
//     %last = PHI [%c, ...], [0, ...]        %last = PHI [%c, ...], [%c, ...]
//
// This undoes the optimizer's substitution, which costs each exit of a string
// loop a block of its own. It must run before MachineSink makes those blocks.

#include "Colossus.h"
#include "ColossusSubtarget.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::Colossus;

#define DEBUG_TYPE "colossus-reuse-zero"

namespace {
class ColossusReuseZero : public MachineFunctionPass {
public:
  static char ID;

  ColossusReuseZero() : MachineFunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;
};
} // namespace

char ColossusReuseZero::ID = 0;
INITIALIZE_PASS(ColossusReuseZero, DEBUG_TYPE, "Colossus reuse of zeros", false,
                false)

FunctionPass *llvm::createColossusReuseZeroPass() {
  return new ColossusReuseZero;
}

static bool isZero(Register Reg, const MachineRegisterInfo &MRI) {
  while (Reg.isVirtual()) {
    const MachineInstr *Def = MRI.getVRegDef(Reg);
    if (!Def || !Def->isFullCopy())
      return false;
    Reg = Def->getOperand(1).getReg();
  }
  return Reg == Zero;
}

/// The register that is zero whenever From goes to To, if there is one.
static Register getTestedZero(MachineBasicBlock &From,
                              const MachineBasicBlock &To) {
  const MachineFunction &MF = *From.getParent();
  MachineBasicBlock *TBB, *FBB;
  SmallVector<MachineOperand, 2> Cond;
  if (MF.getSubtarget().getInstrInfo()->analyzeBranch(From, TBB, FBB, Cond) ||
      Cond.empty() || From.succ_size() != 2 || Cond[1].getSubReg() ||
      Cond[0].getImm() != (TBB == &To ? BRZ_mt : BRNZ_mt))
    return Register();

  // Only what was loaded: a counter has to end with its loop.
  Register Reg = Cond[1].getReg();
  const MachineInstr *Def =
      Reg.isVirtual() ? MF.getRegInfo().getVRegDef(Reg) : nullptr;
  return Def && Def->mayLoad() ? Reg : Register();
}

bool ColossusReuseZero::runOnMachineFunction(MachineFunction &MF) {
  if (skipFunction(MF.getFunction()))
    return false;
  MachineRegisterInfo &MRI = MF.getRegInfo();
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &Phi : MBB.phis())
      for (unsigned Index = 1; Index < Phi.getNumOperands(); Index += 2) {
        MachineOperand &Value = Phi.getOperand(Index);
        if (!isZero(Value.getReg(), MRI))
          continue;
        if (Register Tested =
                getTestedZero(*Phi.getOperand(Index + 1).getMBB(), MBB)) {
          Value.setReg(Tested);
          MRI.clearKillFlags(Tested);
          Changed = true;
        }
      }
  return Changed;
}
