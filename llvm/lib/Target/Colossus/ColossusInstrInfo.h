//===-- ColossusInstrInfo.h -------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSINSTRINFO_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSINSTRINFO_H

#include "ColossusRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

#define GET_INSTRINFO_HEADER
#include "ColossusGenInstrInfo.inc"

namespace llvm {

class ColossusInstrInfo : public ColossusGenInstrInfo {
public:
  ColossusInstrInfo();

  const ColossusRegisterInfo &getRegisterInfo() const { return RegisterInfo; }

  /// The bytes that one unit of an access's constant offset stands for, or 0 if
  /// the operands are not a value, a base, a delta and such an offset.
  static unsigned getOffsetScale(unsigned Opcode);

  /// Marks a load in a loop that reads nothing which the iteration before it
  /// stores. ColossusLoopOverlap.cpp finds them.
  static constexpr StringLiteral EarlyLoadMetadata = "colossus.early";
  static constexpr auto MOEarlyLoad = MachineMemOperand::MOTargetFlag1;
  static bool isEarlyLoad(const MachineInstr &MI);
  ArrayRef<std::pair<MachineMemOperand::Flags, const char *>>
  getSerializableMachineMemOperandTargetFlags() const override;

  /// Dest = Value, in one instruction or two.
  void loadConstant(MachineBasicBlock &MBB, MachineBasicBlock::iterator Before,
                    const DebugLoc &DL, Register Dest, int32_t Value,
                    MachineInstr::MIFlag Flag = MachineInstr::NoFlags) const;

  /// Dest = Source + Value. Only the last instruction writes Dest, unless it
  /// is also Scratch, which a large value needs.
  void addConstant(MachineBasicBlock &MBB, MachineBasicBlock::iterator Before,
                   const DebugLoc &DL, Register Dest, Register Source,
                   int32_t Value, Register Scratch,
                   MachineInstr::MIFlag Flag = MachineInstr::NoFlags) const;

  void copyPhysReg(MachineBasicBlock &MBB, MachineBasicBlock::iterator Before,
                   const DebugLoc &DL, MCRegister Dest, MCRegister Source,
                   bool KillSource) const override;
  void storeRegToStackSlot(MachineBasicBlock &MBB,
                           MachineBasicBlock::iterator Before, Register Source,
                           bool IsKill, int FrameIndex,
                           const TargetRegisterClass *RC,
                           const TargetRegisterInfo *, Register) const override;
  void loadRegFromStackSlot(MachineBasicBlock &MBB,
                            MachineBasicBlock::iterator Before, Register Dest,
                            int FrameIndex, const TargetRegisterClass *RC,
                            const TargetRegisterInfo *,
                            Register) const override;
  Register isLoadFromStackSlot(const MachineInstr &MI,
                               int &FrameIndex) const override;
  Register isStoreToStackSlot(const MachineInstr &MI,
                              int &FrameIndex) const override;
  Register isLoadFromStackSlotPostFE(const MachineInstr &MI,
                                     int &FrameIndex) const override;
  Register isStoreToStackSlotPostFE(const MachineInstr &MI,
                                    int &FrameIndex) const override;
  bool expandPostRAPseudo(MachineInstr &MI) const override;

  // A branch condition is the branch's opcode, then the register it tests.
  bool analyzeBranch(MachineBasicBlock &MBB, MachineBasicBlock *&TBB,
                     MachineBasicBlock *&FBB,
                     SmallVectorImpl<MachineOperand> &Cond,
                     bool AllowModify) const override;
  unsigned removeBranch(MachineBasicBlock &MBB,
                        int *BytesRemoved) const override;
  unsigned insertBranch(MachineBasicBlock &MBB, MachineBasicBlock *TBB,
                        MachineBasicBlock *FBB, ArrayRef<MachineOperand> Cond,
                        const DebugLoc &DL, int *BytesAdded) const override;
  bool
  reverseBranchCondition(SmallVectorImpl<MachineOperand> &Cond) const override;

  /// If Latch takes one from a register, and then goes to Header unless that is
  /// zero, returns the decrement and sets Exit to where it goes otherwise.
  MachineInstr *findCountDown(MachineBasicBlock &Latch,
                              const MachineBasicBlock &Header,
                              MachineBasicBlock *&Exit) const;
  static bool isRepeatBody(const MachineBasicBlock &MBB);

protected:
  std::optional<DestSourcePair>
  isCopyInstrImpl(const MachineInstr &MI) const override;

private:
  const ColossusRegisterInfo RegisterInfo;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSINSTRINFO_H
