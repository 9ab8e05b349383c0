//===-- ColossusFrameLowering.cpp -----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A frame, from high addresses to low:
//
//   incoming arguments
//   ------------------  the CFA; $m8 if the frame is realigned
//   saved registers
//   (realignment)
//   locals and spills
//   outgoing arguments, unless there is an alloca
//   ------------------  $m9 if there is a frame pointer
//   alloca, then outgoing arguments
//   ------------------  $m11
//
// A store reaches only 16 KiB, so a large or realigned frame is made in two
// steps: first the saved registers, then the rest. Each change is followed at
// once by its CFI, so that the frame can be unwound at every instruction.

#include "ColossusFrameLowering.h"
#include "ColossusABI.h"
#include "ColossusSubtarget.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/RegisterScavenging.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/MC/MCDwarf.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::Colossus;

static bool isRealigned(const MachineFunction &MF) {
  return MF.getSubtarget().getRegisterInfo()->hasStackRealignment(MF);
}

namespace {
/// Writes one prologue or epilogue.
class FrameEmitter {
public:
  FrameEmitter(MachineBasicBlock &MBB, MachineBasicBlock::iterator Before,
               DebugLoc DL, MachineInstr::MIFlag Flag);

  void emitPrologue();
  void emitEpilogue();

private:
  void startVertex();
  void checkStack();
  void saveRegisters();
  void restoreRegisters();
  void realign();

  MachineInstrBuilder build(unsigned Opcode) {
    return BuildMI(MBB, Before, DL, TII.get(Opcode)).setMIFlag(Flag);
  }
  void add(Register Dest, Register Source, int64_t Value) {
    if (Value == 0 && Dest != Source)
      build(OR_mmz).addDef(Dest).addReg(Source).addImm(0);
    else if (Value != 0)
      TII.addConstant(MBB, Before, DL, Dest, Source, Value, FrameScratch, Flag);
  }
  void addSaveSlot(const MachineInstrBuilder &Access, int FrameIndex) {
    int64_t Bytes = FirstStep + MFI.getObjectOffset(FrameIndex);
    Access.addReg(StackPointer).addReg(Zero).addImm(Bytes / 4);
  }

  unsigned getDwarfNumber(MCRegister Reg) const {
    return TII.getRegisterInfo().getDwarfRegNum(Reg, /*isEH=*/true);
  }
  void emitCFI(const MCCFIInstruction &CFI) {
    build(TargetOpcode::CFI_INSTRUCTION)
        .addCFIIndex(MF.addFrameInst(CFI))
        .setMIFlag(Flag ? Flag : MachineInstr::FrameDestroy);
  }
  void defineCFA(Register Base, int64_t Offset);

  MachineBasicBlock &MBB;
  MachineBasicBlock::iterator Before;
  DebugLoc DL;
  MachineInstr::MIFlag Flag;
  MachineFunction &MF;
  const MachineFrameInfo &MFI;
  const ColossusInstrInfo &TII;

  bool IsVertex;
  bool IsRealigned;
  bool HasFP;
  int64_t Size;
  /// How far the stack pointer is below the CFA while registers are saved.
  int64_t FirstStep;
};
} // namespace

FrameEmitter::FrameEmitter(MachineBasicBlock &MBB,
                           MachineBasicBlock::iterator Before, DebugLoc DL,
                           MachineInstr::MIFlag Flag)
    : MBB(MBB), Before(Before), DL(std::move(DL)), Flag(Flag),
      MF(*MBB.getParent()), MFI(MF.getFrameInfo()),
      TII(*MF.getSubtarget<ColossusSubtarget>().getInstrInfo()),
      IsVertex(ColossusABI::isVertex(MF.getFunction())),
      IsRealigned(isRealigned(MF)),
      HasFP(MF.getSubtarget().getFrameLowering()->hasFP(MF)),
      Size(MFI.getStackSize()), FirstStep(Size) {
  if (!IsRealigned && isUInt<12>(Size / 4))
    return;
  ArrayRef<CalleeSavedInfo> Saves = MFI.getCalleeSavedInfo();
  FirstStep =
      Saves.empty()
          ? 0
          : alignTo(-MFI.getObjectOffset(Saves.back().getFrameIdx()), 8);
}

void FrameEmitter::defineCFA(Register Base, int64_t Offset) {
  // A vertex's CFA stays at the worker's base.
  if (!IsVertex)
    emitCFI(MCCFIInstruction::cfiDefCfa(nullptr, getDwarfNumber(Base), Offset));
}

/// A vertex has no caller, and is given no stack pointer.
void FrameEmitter::startVertex() {
  emitCFI(MCCFIInstruction::cfiDefCfa(nullptr, getDwarfNumber(WorkerBase), 0));
  emitCFI(
      MCCFIInstruction::createUndefined(nullptr, getDwarfNumber(LinkRegister)));
  if (Size || MFI.hasCalls() || HasFP || IsRealigned)
    add(StackPointer, WorkerBase, 0);
}

void FrameEmitter::checkStack() {
  int64_t Realignment = IsRealigned ? MFI.getMaxAlign().value() - 8 : 0;
  TII.loadConstant(MBB, Before, DL, FrameScratch, Size + Realignment, Flag);
  build(CHECK_STACK).addReg(FrameScratch, RegState::Kill);
}

void FrameEmitter::saveRegisters() {
  for (const CalleeSavedInfo &Save : MFI.getCalleeSavedInfo()) {
    Register Reg = Save.getReg();
    addSaveSlot(
        build(MRRegClass.contains(Reg) ? ST32_mmmz : ST32_ammz).addReg(Reg),
        Save.getFrameIdx());
    emitCFI(MCCFIInstruction::createOffset(
        nullptr, getDwarfNumber(Reg), MFI.getObjectOffset(Save.getFrameIdx())));
  }
}

void FrameEmitter::restoreRegisters() {
  for (const CalleeSavedInfo &Save : reverse(MFI.getCalleeSavedInfo())) {
    Register Reg = Save.getReg();
    addSaveSlot(
        build(MRRegClass.contains(Reg) ? LD32_mmmz : LD32_ammz).addDef(Reg),
        Save.getFrameIdx());
    emitCFI(MCCFIInstruction::createRestore(nullptr, getDwarfNumber(Reg)));
  }
}

void FrameEmitter::realign() {
  uint64_t Mask = MFI.getMaxAlign().value() - 1;
  if (isUInt<12>(Mask)) {
    build(ANDC_mmz).addDef(StackPointer).addReg(StackPointer).addImm(Mask);
    return;
  }
  TII.loadConstant(MBB, Before, DL, FrameScratch, Mask, Flag);
  build(ANDC_mmm)
      .addDef(StackPointer)
      .addReg(StackPointer)
      .addReg(FrameScratch);
}

void FrameEmitter::emitPrologue() {
  if (IsVertex)
    startVertex();
  if (Size && ColossusABI::checksStack(MF.getFunction()))
    checkStack();

  if (FirstStep) {
    add(StackPointer, StackPointer, -FirstStep);
    defineCFA(StackPointer, FirstStep);
    saveRegisters();
  }
  if (IsRealigned) {
    add(BasePointer, StackPointer, FirstStep);
    defineCFA(BasePointer, 0);
  }
  add(StackPointer, StackPointer, FirstStep - Size);
  if (IsRealigned)
    realign();
  else if (Size != FirstStep)
    defineCFA(StackPointer, Size);

  if (HasFP) {
    add(FramePointer, StackPointer, 0);
    if (!IsRealigned)
      defineCFA(FramePointer, Size);
  }
}

void FrameEmitter::emitEpilogue() {
  if (IsVertex)
    return;

  if (IsRealigned)
    add(StackPointer, BasePointer, -FirstStep);
  else
    add(StackPointer, MFI.hasVarSizedObjects() ? FramePointer : StackPointer,
        Size - FirstStep);
  if (IsRealigned || HasFP || Size != FirstStep)
    defineCFA(StackPointer, FirstStep);

  if (FirstStep) {
    restoreRegisters();
    add(StackPointer, StackPointer, FirstStep);
    defineCFA(StackPointer, 0);
  }
}

void ColossusFrameLowering::emitPrologue(MachineFunction &MF,
                                         MachineBasicBlock &MBB) const {
  const Function &F = MF.getFunction();
  uint64_t Size = MF.getFrameInfo().getStackSize();
  if (Size > INT32_MAX)
    F.getContext().diagnose(
        DiagnosticInfoStackSize(F, Size, INT32_MAX, DS_Error));
  FrameEmitter(MBB, MBB.begin(), DebugLoc(), MachineInstr::FrameSetup)
      .emitPrologue();
}

void ColossusFrameLowering::emitEpilogue(MachineFunction &,
                                         MachineBasicBlock &MBB) const {
  MachineBasicBlock::iterator Return = MBB.getFirstTerminator();
  // Only the CFI is marked as FrameDestroy. LLVM lets the variables in a frame
  // outlast a marked change to its base, where they would be wrong.
  FrameEmitter(MBB, Return, Return->getDebugLoc(), MachineInstr::NoFlags)
      .emitEpilogue();
}

bool ColossusFrameLowering::hasFP(const MachineFunction &MF) const {
  const MachineFrameInfo &MFI = MF.getFrameInfo();
  return MFI.hasVarSizedObjects() || MFI.isFrameAddressTaken() ||
         MF.getTarget().Options.DisableFramePointerElim(MF);
}

bool ColossusFrameLowering::hasReservedCallFrame(
    const MachineFunction &MF) const {
  return !MF.getFrameInfo().hasVarSizedObjects();
}

MachineBasicBlock::iterator
ColossusFrameLowering::eliminateCallFramePseudoInstr(
    MachineFunction &MF, MachineBasicBlock &MBB,
    MachineBasicBlock::iterator MI) const {
  const auto &TII = *MF.getSubtarget<ColossusSubtarget>().getInstrInfo();
  int64_t Size = alignTo(TII.getFrameSize(*MI), getStackAlign());
  if (Size && !hasReservedCallFrame(MF))
    TII.addConstant(MBB, MI, MI->getDebugLoc(), StackPointer, StackPointer,
                    TII.isFrameSetup(*MI) ? -Size : Size,
                    ColossusRegisterInfo::createScratchRegister(MF));
  return MBB.erase(MI);
}

StackOffset ColossusFrameLowering::getFrameIndexReference(
    const MachineFunction &MF, int FrameIndex, Register &Base) const {
  const MachineFrameInfo &MFI = MF.getFrameInfo();
  int64_t FromCFA = MFI.getObjectOffset(FrameIndex);
  if (MFI.isFixedObjectIndex(FrameIndex) && isRealigned(MF)) {
    Base = BasePointer;
    return StackOffset::getFixed(FromCFA);
  }
  Base = hasFP(MF) ? FramePointer : StackPointer;
  return StackOffset::getFixed(FromCFA + MFI.getStackSize());
}

void ColossusFrameLowering::determineCalleeSaves(MachineFunction &MF,
                                                 BitVector &SavedRegs,
                                                 RegScavenger *RS) const {
  TargetFrameLowering::determineCalleeSaves(MF, SavedRegs, RS);
  if (MF.getFrameInfo().hasCalls())
    SavedRegs.set(LinkRegister);
  if (hasFP(MF))
    SavedRegs.set(FramePointer);
  if (isRealigned(MF))
    SavedRegs.set(BasePointer);
  if (!MF.getSubtarget<ColossusSubtarget>().hasAuxPipeline())
    SavedRegs.reset(A6).reset(A7);
}

bool ColossusFrameLowering::assignCalleeSavedSpillSlots(
    MachineFunction &MF, const TargetRegisterInfo *,
    std::vector<CalleeSavedInfo> &CSI) const {
  // The ABI has the base pointer, which is saved first, at CFA - 8.
  int64_t Offset = isRealigned(MF) ? -4 : 0;
  for (CalleeSavedInfo &Save : CSI) {
    Offset -= 4;
    Save.setFrameIdx(MF.getFrameInfo().CreateFixedSpillStackObject(4, Offset));
  }
  return true;
}

void ColossusFrameLowering::processFunctionBeforeFrameFinalized(
    MachineFunction &MF, RegScavenger *RS) const {
  MachineFrameInfo &MFI = MF.getFrameInfo();
  int64_t Arguments = 0;
  for (int Index = MFI.getObjectIndexBegin(); Index < 0; ++Index)
    Arguments = std::max(Arguments,
                         MFI.getObjectOffset(Index) + MFI.getObjectSize(Index));

  // A byte load reaches 4 KiB, and further slots need a register. Half of that
  // leaves room for error in the estimate.
  if (!isUInt<11>(MFI.estimateStackSize(MF) + MFI.getMaxCallFrameSize() +
                  Arguments))
    RS->addScavengingFrameIndex(MFI.CreateSpillStackObject(4, Align(4)));
}
