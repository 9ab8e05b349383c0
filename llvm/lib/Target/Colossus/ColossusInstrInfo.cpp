//===-- ColossusInstrInfo.cpp ---------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ColossusInstrInfo.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/PseudoSourceValue.h"

#define GET_INSTRINFO_CTOR_DTOR
#include "ColossusGenInstrInfo.inc"

using namespace llvm;
using namespace llvm::Colossus;

ColossusInstrInfo::ColossusInstrInfo()
    : ColossusGenInstrInfo(ADJCALLSTACKDOWN, ADJCALLSTACKUP) {}

//===----------------------------------------------------------------------===//
// Constants and copies
//===----------------------------------------------------------------------===//

void ColossusInstrInfo::loadConstant(MachineBasicBlock &MBB,
                                     MachineBasicBlock::iterator Before,
                                     const DebugLoc &DL, Register Dest,
                                     int32_t Value,
                                     MachineInstr::MIFlag Flag) const {
  auto Build = [&](unsigned Opcode) {
    return BuildMI(MBB, Before, DL, get(Opcode), Dest).setMIFlag(Flag);
  };
  Build(SETZI_mz).addImm(Value & 0xfffff);
  if (uint32_t High = Value & 0xfff00000)
    Build(OR_mmh).addReg(Dest, RegState::Kill).addImm(High);
}

void ColossusInstrInfo::addConstant(MachineBasicBlock &MBB,
                                    MachineBasicBlock::iterator Before,
                                    const DebugLoc &DL, Register Dest,
                                    Register Source, int32_t Value,
                                    Register Scratch,
                                    MachineInstr::MIFlag Flag) const {
  auto Build = [&](unsigned Opcode) {
    return BuildMI(MBB, Before, DL, get(Opcode), Dest)
        .addReg(Source)
        .setMIFlag(Flag);
  };
  if (isInt<16>(Value) || isUInt<16>(Value)) {
    Build(isInt<16>(Value) ? ADD_mms : ADD_mmz).addImm(Value);
    return;
  }
  loadConstant(MBB, Before, DL, Scratch, std::abs(int64_t(Value)), Flag);
  Build(Value < 0 ? SUB_mmm : ADD_mmm).addReg(Scratch, RegState::Kill);
}

void ColossusInstrInfo::copyPhysReg(MachineBasicBlock &MBB,
                                    MachineBasicBlock::iterator Before,
                                    const DebugLoc &DL, MCRegister Dest,
                                    MCRegister Source, bool KillSource) const {
  auto Build = [&](unsigned Opcode) {
    return BuildMI(MBB, Before, DL, get(Opcode), Dest)
        .addReg(Source, getKillRegState(KillSource));
  };
  if (MRRegClass.contains(Dest, Source)) {
    Build(OR_mmz).addImm(0);
  } else if (ARRegClass.contains(Dest, Source)) {
    Build(OR_aaz).addImm(0);
  } else if (ARPairRegClass.contains(Dest, Source)) {
    Build(OR64_ppp).addReg(A14_15);
  } else if (MRRegClass.contains(Dest) && ARRegClass.contains(Source)) {
    Build(ATOM_ma);
  } else if (MRPairRegClass.contains(Dest)) {
    // Pairs are aligned, so two of them never overlap in part. The implicit
    // use covers a pair with one word undefined.
    for (unsigned Word : {sub_lo, sub_hi}) {
      copyPhysReg(MBB, Before, DL, RegisterInfo.getSubReg(Dest, Word),
                  RegisterInfo.getSubReg(Source, Word), false);
      MachineInstrBuilder(*MBB.getParent(), std::prev(Before))
          .addReg(Source, RegState::Implicit);
    }
  } else {
    // Selection uses MTOA, so only inline assembly can ask for this.
    MBB.getParent()->getFunction().getContext().emitError(
        "no instruction copies a main register to an auxiliary one");
    Build(TargetOpcode::KILL);
  }
}

std::optional<DestSourcePair>
ColossusInstrInfo::isCopyInstrImpl(const MachineInstr &MI) const {
  bool IsMove = (MI.getOpcode() == OR_mmz || MI.getOpcode() == OR_aaz) &&
                MI.getOperand(2).getImm() == 0;
  if (!IsMove)
    return std::nullopt;
  return DestSourcePair(MI.getOperand(0), MI.getOperand(1));
}

//===----------------------------------------------------------------------===//
// Stack slots
//===----------------------------------------------------------------------===//

unsigned ColossusInstrInfo::getOffsetScale(unsigned Opcode) {
  switch (Opcode) {
  case LDS8_mmmz:
  case LDZ8_mmmz:
    return 1;
  case LDS16_mmmz:
  case LDZ16_mmmz:
  case LDB16_ammz:
    return 2;
  case LD32_mmmz:
  case LD32_ammz:
  case ST32_mmmz:
  case ST32_ammz:
  case LOAD_PAIR:
  case STORE_PAIR:
    return 4;
  case LD64_pmmz:
  case ST64_pmmz:
    return 8;
  default:
    return 0;
  }
}

namespace {
struct SpillOpcodes {
  const TargetRegisterClass *Class;
  unsigned Load;
  unsigned Store;
};
} // namespace

static const SpillOpcodes Spills[] = {
    {&MRRegClass, LD32_mmmz, ST32_mmmz},
    {&ARRegClass, LD32_ammz, ST32_ammz},
    {&MRPairRegClass, LOAD_PAIR, STORE_PAIR},
    {&ARPairRegClass, LD64_pmmz, ST64_pmmz},
};

static const SpillOpcodes &getSpillOpcodes(const TargetRegisterClass *RC) {
  return *find_if(Spills, [&](const SpillOpcodes &Spill) {
    return Spill.Class->hasSubClassEq(RC);
  });
}

static void addStackSlot(const MachineInstrBuilder &Access, int FrameIndex) {
  MachineFunction &MF = *Access->getMF();
  const MachineFrameInfo &MFI = MF.getFrameInfo();
  Access.addFrameIndex(FrameIndex)
      .addReg(Zero)
      .addImm(0)
      .addMemOperand(MF.getMachineMemOperand(
          MachinePointerInfo::getFixedStack(MF, FrameIndex),
          Access->mayLoad() ? MachineMemOperand::MOLoad
                            : MachineMemOperand::MOStore,
          MFI.getObjectSize(FrameIndex), MFI.getObjectAlign(FrameIndex)));
}

void ColossusInstrInfo::storeRegToStackSlot(
    MachineBasicBlock &MBB, MachineBasicBlock::iterator Before, Register Source,
    bool IsKill, int FrameIndex, const TargetRegisterClass *RC,
    const TargetRegisterInfo *, Register) const {
  addStackSlot(BuildMI(MBB, Before, DebugLoc(), get(getSpillOpcodes(RC).Store))
                   .addReg(Source, getKillRegState(IsKill)),
               FrameIndex);
}

void ColossusInstrInfo::loadRegFromStackSlot(MachineBasicBlock &MBB,
                                             MachineBasicBlock::iterator Before,
                                             Register Dest, int FrameIndex,
                                             const TargetRegisterClass *RC,
                                             const TargetRegisterInfo *,
                                             Register) const {
  addStackSlot(
      BuildMI(MBB, Before, DebugLoc(), get(getSpillOpcodes(RC).Load), Dest),
      FrameIndex);
}

/// The register that MI moves, if it has one of the given spill opcodes and
/// addresses the start of a stack slot.
static Register matchSpill(const MachineInstr &MI,
                           unsigned SpillOpcodes::*Opcode, int &FrameIndex) {
  auto HasOpcode = [&](const SpillOpcodes &Spill) {
    return Spill.*Opcode == MI.getOpcode();
  };
  if (none_of(Spills, HasOpcode) || !MI.getOperand(1).isFI() ||
      MI.getOperand(3).getImm() != 0)
    return Register();
  FrameIndex = MI.getOperand(1).getIndex();
  return MI.getOperand(0).getReg();
}

Register ColossusInstrInfo::isLoadFromStackSlot(const MachineInstr &MI,
                                                int &FrameIndex) const {
  return matchSpill(MI, &SpillOpcodes::Load, FrameIndex);
}

Register ColossusInstrInfo::isStoreToStackSlot(const MachineInstr &MI,
                                               int &FrameIndex) const {
  return matchSpill(MI, &SpillOpcodes::Store, FrameIndex);
}

/// The register that MI moves, if that is the whole of a spill slot.
static Register matchWholeSlot(const MachineInstr &MI, int &FrameIndex) {
  if (!MI.hasOneMemOperand())
    return Register();
  const auto *Slot = dyn_cast_or_null<FixedStackPseudoSourceValue>(
      MI.memoperands().front()->getPseudoValue());
  const MachineFrameInfo &MFI = MI.getMF()->getFrameInfo();
  if (!Slot || !MFI.isSpillSlotObjectIndex(Slot->getFrameIndex()) ||
      MFI.getObjectSize(Slot->getFrameIndex()) !=
          ColossusInstrInfo::getOffsetScale(MI.getOpcode()))
    return Register();
  FrameIndex = Slot->getFrameIndex();
  return MI.getOperand(0).getReg();
}

Register ColossusInstrInfo::isLoadFromStackSlotPostFE(const MachineInstr &MI,
                                                      int &FrameIndex) const {
  return MI.mayLoad() ? matchWholeSlot(MI, FrameIndex) : Register();
}

Register ColossusInstrInfo::isStoreToStackSlotPostFE(const MachineInstr &MI,
                                                     int &FrameIndex) const {
  return MI.mayStore() ? matchWholeSlot(MI, FrameIndex) : Register();
}

bool ColossusInstrInfo::expandPostRAPseudo(MachineInstr &MI) const {
  if (MI.getOpcode() != LOAD_PAIR && MI.getOpcode() != STORE_PAIR)
    return false;

  bool IsLoad = MI.mayLoad();
  const MachineOperand &Pair = MI.getOperand(0);
  Register Delta = MI.getOperand(2).getReg();
  unsigned Words[] = {sub_lo, sub_hi};
  // A load must not overwrite its delta until the second word.
  if (Delta == RegisterInfo.getSubReg(Pair.getReg(), sub_lo))
    std::swap(Words[0], Words[1]);

  for (unsigned Word : Words) {
    unsigned Undef = getUndefRegState(Pair.isUndef());
    auto Access = BuildMI(*MI.getParent(), MI, MI.getDebugLoc(),
                          get(IsLoad ? LD32_mmmz : ST32_mmmz))
                      .addReg(RegisterInfo.getSubReg(Pair.getReg(), Word),
                              IsLoad ? RegState::Define : Undef)
                      .addReg(MI.getOperand(1).getReg())
                      .addReg(Delta)
                      .addImm(MI.getOperand(3).getImm() + (Word == sub_hi))
                      .cloneMemRefs(MI);
    if (!IsLoad)
      Access.addReg(Pair.getReg(), RegState::Implicit | Undef);
  }
  MI.eraseFromParent();
  return true;
}

//===----------------------------------------------------------------------===//
// Branches
//===----------------------------------------------------------------------===//

/// The branch on the opposite condition, or 0 if Opcode tests none.
static unsigned getOppositeBranch(unsigned Opcode) {
  switch (Opcode) {
  case BRZ_mt:
    return BRNZ_mt;
  case BRNZ_mt:
    return BRZ_mt;
  case BRNEG_mt:
    return BRPOS_mt;
  case BRPOS_mt:
    return BRNEG_mt;
  default:
    return 0;
  }
}

bool ColossusInstrInfo::analyzeBranch(MachineBasicBlock &MBB,
                                      MachineBasicBlock *&TBB,
                                      MachineBasicBlock *&FBB,
                                      SmallVectorImpl<MachineOperand> &Cond,
                                      bool) const {
  TBB = FBB = nullptr;
  Cond.clear();
  auto Terminators =
      instructionsWithoutDebug(MBB.getFirstTerminator(), MBB.end());
  auto Next = Terminators.begin(), End = Terminators.end();
  if (Next != End && getOppositeBranch(Next->getOpcode())) {
    Cond.push_back(MachineOperand::CreateImm(Next->getOpcode()));
    Cond.push_back(Next->getOperand(0));
    TBB = Next->getOperand(1).getMBB();
    ++Next;
  }
  if (Next != End && Next->getOpcode() == BRI_t) {
    (TBB ? FBB : TBB) = Next->getOperand(0).getMBB();
    ++Next;
  }
  return Next != End;
}

unsigned ColossusInstrInfo::removeBranch(MachineBasicBlock &MBB,
                                         int *BytesRemoved) const {
  unsigned Count = 0;
  for (MachineInstr &MI : make_early_inc_range(MBB.terminators())) {
    if (MI.getOpcode() == BRI_t || getOppositeBranch(MI.getOpcode())) {
      MI.eraseFromParent();
      ++Count;
    }
  }
  if (BytesRemoved)
    *BytesRemoved = 4 * Count;
  return Count;
}

unsigned ColossusInstrInfo::insertBranch(
    MachineBasicBlock &MBB, MachineBasicBlock *TBB, MachineBasicBlock *FBB,
    ArrayRef<MachineOperand> Cond, const DebugLoc &DL, int *BytesAdded) const {
  if (Cond.empty())
    BuildMI(&MBB, DL, get(BRI_t)).addMBB(TBB);
  else
    BuildMI(&MBB, DL, get(Cond[0].getImm())).add(Cond[1]).addMBB(TBB);
  if (FBB)
    BuildMI(&MBB, DL, get(BRI_t)).addMBB(FBB);

  unsigned Count = FBB ? 2 : 1;
  if (BytesAdded)
    *BytesAdded = 4 * Count;
  return Count;
}

bool ColossusInstrInfo::reverseBranchCondition(
    SmallVectorImpl<MachineOperand> &Cond) const {
  Cond[0].setImm(getOppositeBranch(Cond[0].getImm()));
  return false;
}

//===----------------------------------------------------------------------===//
// Loops
//===----------------------------------------------------------------------===//

MachineInstr *ColossusInstrInfo::findCountDown(MachineBasicBlock &Latch,
                                               const MachineBasicBlock &Header,
                                               MachineBasicBlock *&Exit) const {
  MachineBasicBlock *IfNonZero, *IfZero;
  SmallVector<MachineOperand, 2> Cond;
  if (analyzeBranch(Latch, IfNonZero, IfZero, Cond, /*AllowModify=*/false) ||
      Cond.empty() || Cond[1].getSubReg())
    return nullptr;
  if (!IfZero)
    IfZero = Latch.getNextNode();
  if (Cond[0].getImm() == BRZ_mt)
    std::swap(IfNonZero, IfZero);
  else if (Cond[0].getImm() != BRNZ_mt)
    return nullptr;

  Register Counter = Cond[1].getReg();
  auto Last = find_if(reverse(Latch), [&](const MachineInstr &MI) {
    return MI.modifiesRegister(Counter, &RegisterInfo);
  });
  if (IfNonZero != &Header || Last == Latch.rend() ||
      (Last->getOpcode() != LOOP_DEC && Last->getOpcode() != ADD_mms) ||
      Last->getOperand(2).getImm() != -1 || !Last->getOperand(1).isReg() ||
      Last->getOperand(1).getReg() != Counter ||
      Last->getOperand(0).getReg() != Counter)
    return nullptr;
  Exit = IfZero;
  return &*Last;
}

bool ColossusInstrInfo::isRepeatBody(const MachineBasicBlock &MBB) {
  return any_of(MBB.terminators(), [](const MachineInstr &MI) {
    return MI.getOpcode() == REPEAT_END;
  });
}

bool ColossusInstrInfo::isEarlyLoad(const MachineInstr &MI) {
  return MI.hasOneMemOperand() &&
         (MI.memoperands().front()->getFlags() & MOEarlyLoad);
}

ArrayRef<std::pair<MachineMemOperand::Flags, const char *>>
ColossusInstrInfo::getSerializableMachineMemOperandTargetFlags() const {
  static const std::pair<MachineMemOperand::Flags, const char *> Flags[] = {
      {MOEarlyLoad, "colossus-early"}};
  return Flags;
}
