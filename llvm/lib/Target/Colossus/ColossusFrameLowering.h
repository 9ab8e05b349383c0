//===-- ColossusFrameLowering.h ---------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSFRAMELOWERING_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSFRAMELOWERING_H

#include "llvm/CodeGen/TargetFrameLowering.h"

namespace llvm {

class ColossusFrameLowering : public TargetFrameLowering {
public:
  ColossusFrameLowering()
      : TargetFrameLowering(StackGrowsDown, Align(8), /*LocalAreaOffset=*/0,
                            /*TransientStackAlignment=*/Align(8)) {}

  bool hasFP(const MachineFunction &MF) const override;
  bool hasReservedCallFrame(const MachineFunction &MF) const override;

  void emitPrologue(MachineFunction &MF, MachineBasicBlock &MBB) const override;
  void emitEpilogue(MachineFunction &MF, MachineBasicBlock &MBB) const override;
  MachineBasicBlock::iterator
  eliminateCallFramePseudoInstr(MachineFunction &MF, MachineBasicBlock &MBB,
                                MachineBasicBlock::iterator MI) const override;

  StackOffset getFrameIndexReference(const MachineFunction &MF, int FrameIndex,
                                     Register &Base) const override;

  void determineCalleeSaves(MachineFunction &MF, BitVector &SavedRegs,
                            RegScavenger *RS) const override;
  bool
  assignCalleeSavedSpillSlots(MachineFunction &MF, const TargetRegisterInfo *,
                              std::vector<CalleeSavedInfo> &CSI) const override;
  void processFunctionBeforeFrameFinalized(MachineFunction &MF,
                                           RegScavenger *RS) const override;

  /// The scavenger's slot has to be within reach of the bottom of the frame.
  bool allocateScavengingFrameIndexesNearIncomingSP(
      const MachineFunction &) const override {
    return false;
  }

  // The prologue and epilogue save and restore registers, among their CFI.
  bool spillCalleeSavedRegisters(MachineBasicBlock &,
                                 MachineBasicBlock::iterator,
                                 ArrayRef<CalleeSavedInfo>,
                                 const TargetRegisterInfo *) const override {
    return true;
  }
  bool restoreCalleeSavedRegisters(MachineBasicBlock &,
                                   MachineBasicBlock::iterator,
                                   MutableArrayRef<CalleeSavedInfo>,
                                   const TargetRegisterInfo *) const override {
    return true;
  }
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSFRAMELOWERING_H
