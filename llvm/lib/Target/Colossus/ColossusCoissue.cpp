//===-- ColossusCoissue.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ColossusCoissue.h"
#include "ColossusSubtarget.h"
#include "MCTargetDesc/ColossusBaseInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::Colossus;

Lane Colossus::getLane(const MachineInstr &MI) {
  if (MI.getOpcode() == RETURN || MI.getOpcode() == LOOP_DEC)
    return Lane::Main;
  if (MI.isCopy()) {
    Register Dest = MI.getOperand(0).getReg();
    if (!Dest.isVirtual())
      return Lane::None;
    const TargetRegisterClass *RC = MI.getMF()->getRegInfo().getRegClass(Dest);
    return ColossusRegisterInfo::isAuxClass(RC) ? Lane::Aux : Lane::Main;
  }
  const MCInstrDesc &Desc = MI.getDesc();
  if (!ColossusII::canCoissue(Desc) || ColossusII::isSystem(Desc))
    return Lane::None;
  return ColossusII::isAux(Desc) ? Lane::Aux : Lane::Main;
}

bool Colossus::canPair(const MachineInstr &First, const MachineInstr &Second) {
  Lane A = getLane(First), B = getLane(Second);
  // The arguments have to be intact where the prologue ends.
  if (A == Lane::None || B == Lane::None || A == B || First.isTerminator() ||
      First.getFlag(MachineInstr::FrameSetup))
    return false;

  const TargetRegisterInfo &TRI =
      *First.getMF()->getSubtarget().getRegisterInfo();
  for (const MachineOperand &Written : First.defs())
    for (const MachineOperand &MO : Second.explicit_operands())
      if (MO.isReg() && TRI.regsOverlap(Written.getReg(), MO.getReg()))
        return false;
  return true;
}

SmallVector<Issue, 16> Colossus::getIssues(MachineBasicBlock &MBB) {
  SmallVector<Issue, 16> Issues;
  bool IsOpen = false;
  for (MachineInstr &MI : MBB) {
    if (MI.isMetaInstruction()) {
      // A label, CFI or the end of a rpt needs a point between its neighbours.
      IsOpen &= !MI.isPosition() && !MI.isTerminator();
    } else if (IsOpen && canPair(*Issues.back().First, MI)) {
      Issues.back().Second = &MI;
      IsOpen = false;
    } else {
      Issues.push_back({&MI});
      IsOpen = true;
    }
  }
  return Issues;
}
