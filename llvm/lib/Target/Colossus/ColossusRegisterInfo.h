//===-- ColossusRegisterInfo.h ----------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSREGISTERINFO_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSREGISTERINFO_H

#include "MCTargetDesc/ColossusMCTargetDesc.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

#define GET_REGINFO_HEADER
#include "ColossusGenRegisterInfo.inc"

namespace llvm {

namespace Colossus {
// The roles that the ABI gives to main registers.
inline constexpr MCPhysReg BasePointer = M8;
inline constexpr MCPhysReg FramePointer = M9;
inline constexpr MCPhysReg LinkRegister = M10;
inline constexpr MCPhysReg StackPointer = M11;
inline constexpr MCPhysReg WorkerBase = M12;
inline constexpr MCPhysReg Zero = M15;
/// Neither an argument nor a result is ever in this register.
inline constexpr MCPhysReg FrameScratch = M6;

/// How many of each file the allocator can use.
inline constexpr unsigned MainRegisters = 11, AuxRegisters = 8;
} // namespace Colossus

class ColossusRegisterInfo : public ColossusGenRegisterInfo {
public:
  ColossusRegisterInfo();

  static bool isAuxClass(const TargetRegisterClass *RC);

  const MCPhysReg *getCalleeSavedRegs(const MachineFunction *MF) const override;
  const uint32_t *getCallPreservedMask(const MachineFunction &MF,
                                       CallingConv::ID) const override;
  BitVector getReservedRegs(const MachineFunction &MF) const override;
  bool isAsmClobberable(const MachineFunction &MF,
                        MCRegister Reg) const override;
  bool shouldCoalesce(MachineInstr *MI, const TargetRegisterClass *SrcRC,
                      unsigned SubReg, const TargetRegisterClass *DstRC,
                      unsigned DstSubReg, const TargetRegisterClass *NewRC,
                      LiveIntervals &LIS) const override;

  const TargetRegisterClass *getPointerRegClass(const MachineFunction &,
                                                unsigned) const override {
    return &Colossus::MRRegClass;
  }

  bool requiresRegisterScavenging(const MachineFunction &) const override {
    return true;
  }
  bool requiresFrameIndexScavenging(const MachineFunction &) const override {
    return true;
  }

  /// A register for a large offset, once the others have been allocated.
  static Register createScratchRegister(MachineFunction &MF);

  bool eliminateFrameIndex(MachineBasicBlock::iterator MI, int SPAdj,
                           unsigned FIOperandNum,
                           RegScavenger *RS) const override;
  Register getFrameRegister(const MachineFunction &MF) const override;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSREGISTERINFO_H
