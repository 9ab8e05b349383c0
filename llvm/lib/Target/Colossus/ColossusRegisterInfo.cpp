//===-- ColossusRegisterInfo.cpp ------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ColossusRegisterInfo.h"
#include "ColossusABI.h"
#include "ColossusSubtarget.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

#define GET_REGINFO_TARGET_DESC
#include "ColossusGenRegisterInfo.inc"

using namespace llvm;
using namespace llvm::Colossus;

ColossusRegisterInfo::ColossusRegisterInfo()
    : ColossusGenRegisterInfo(LinkRegister) {}

bool ColossusRegisterInfo::isAuxClass(const TargetRegisterClass *RC) {
  return ARRegClass.hasSubClassEq(RC) || ARPairRegClass.hasSubClassEq(RC) ||
         ARQuadRegClass.hasSubClassEq(RC);
}

const MCPhysReg *
ColossusRegisterInfo::getCalleeSavedRegs(const MachineFunction *MF) const {
  return ColossusABI::isVertex(MF->getFunction()) ? CSR_Vertex_SaveList
                                                  : CSR_SaveList;
}

const uint32_t *
ColossusRegisterInfo::getCallPreservedMask(const MachineFunction &,
                                           CallingConv::ID) const {
  return CSR_AcrossCall_RegMask;
}

BitVector
ColossusRegisterInfo::getReservedRegs(const MachineFunction &MF) const {
  BitVector Reserved(getNumRegs());
  for (MCPhysReg Reg :
       {M11, M12, M13, M14, M15, A8, A9, A10, A11, A12, A13, A14, A15})
    markSuperRegs(Reserved, Reg);
  if (getFrameLowering(MF)->hasFP(MF))
    markSuperRegs(Reserved, FramePointer);
  if (hasStackRealignment(MF))
    markSuperRegs(Reserved, BasePointer);

  // Outgoing arguments and padding lie below the scavenger's slot. If they put
  // it beyond the reach of a store, a register has to be kept free.
  const MachineFrameInfo &MFI = MF.getFrameInfo();
  if (!isUInt<12>((MFI.getMaxCallFrameSize() + 2 * MFI.getMaxAlign().value()) /
                  4))
    markSuperRegs(Reserved, FrameScratch);
  return Reserved;
}

bool ColossusRegisterInfo::isAsmClobberable(const MachineFunction &MF,
                                            MCRegister Reg) const {
  return !MF.getRegInfo().isReserved(Reg);
}

/// An operand of inline assembly that became half of a pair would take the
/// whole pair, which the statement may not have to spare.
bool ColossusRegisterInfo::shouldCoalesce(
    MachineInstr *MI, const TargetRegisterClass *SrcRC, unsigned SubReg,
    const TargetRegisterClass *DstRC, unsigned DstSubReg,
    const TargetRegisterClass *NewRC, LiveIntervals &LIS) const {
  const MachineRegisterInfo &MRI = MI->getMF()->getRegInfo();
  return none_of(MI->operands(), [&](const MachineOperand &MO) {
    return MO.isReg() && MO.getReg().isVirtual() &&
           getRegSizeInBits(MO.getReg(), MRI) < getRegSizeInBits(*NewRC) &&
           any_of(
               MRI.reg_nodbg_instructions(MO.getReg()),
               [](const MachineInstr &User) { return User.isInlineAsm(); });
  });
}

Register
ColossusRegisterInfo::getFrameRegister(const MachineFunction &MF) const {
  return getFrameLowering(MF)->hasFP(MF) ? FramePointer : StackPointer;
}

Register ColossusRegisterInfo::createScratchRegister(MachineFunction &MF) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  return MRI.isReserved(FrameScratch) ? Register(FrameScratch)
                                      : MRI.createVirtualRegister(&MRRegClass);
}

// A frame index is the base of an addition, or of an access with no delta.
bool ColossusRegisterInfo::eliminateFrameIndex(MachineBasicBlock::iterator MI,
                                               int SPAdj, unsigned FIOperandNum,
                                               RegScavenger *) const {
  MachineBasicBlock &MBB = *MI->getParent();
  MachineFunction &MF = *MBB.getParent();
  const auto &TII = *MF.getSubtarget<ColossusSubtarget>().getInstrInfo();
  MachineOperand &Slot = MI->getOperand(FIOperandNum);
  Register Base;
  int64_t Bytes = getFrameLowering(MF)
                      ->getFrameIndexReference(MF, Slot.getIndex(), Base)
                      .getFixed();

  if (MI->getOpcode() == ADD_mms) {
    Register Result = MI->getOperand(0).getReg();
    TII.addConstant(MBB, MI, MI->getDebugLoc(), Result, Base,
                    Bytes + MI->getOperand(2).getImm(), /*Scratch=*/Result);
    MF.substituteDebugValuesForInst(*MI, *std::prev(MI));
    MI->eraseFromParent();
    return true;
  }

  Slot.ChangeToRegister(Base, /*isDef=*/false);
  MachineOperand &Delta = MI->getOperand(FIOperandNum + 1);
  MachineOperand &Offset = MI->getOperand(FIOperandNum + 2);
  int64_t Scale = ColossusInstrInfo::getOffsetScale(MI->getOpcode());
  Bytes += Offset.getImm() * Scale;

  // The second word of a main pair needs the next offset too.
  if (Bytes >= 0 && Bytes % Scale == 0 && isUInt<12>(Bytes / Scale + 1)) {
    Offset.setImm(Bytes / Scale);
    return false;
  }
  Register Scratch = createScratchRegister(MF);
  TII.loadConstant(MBB, MI, MI->getDebugLoc(), Scratch, Bytes);
  Delta.setReg(Scratch);
  Delta.setIsKill();
  Offset.setImm(0);
  return false;
}
