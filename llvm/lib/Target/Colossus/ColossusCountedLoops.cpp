//===-- ColossusCountedLoops.cpp ------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Gives a loop that counts down to zero the cheapest control that it can have:
//
//     brz $m2, exit
//   loop:                                                  brz $m2, exit
//     BODY                       rpt $m2, SIZE             add $m6, $m2, -1
//     add $m2, $m2, -1    =>     BODY              or    loop:
//     brnz $m2, loop                                       BODY
//   exit:                                                  brnzdec $m6, loop
//
// A loop whose counter was spilt, or is wanted for more, stays as it is. A
// brnzdec leaves the count alone if a register is spare, so that a debugger can
// work out the iteration.
//
// This runs after block placement, when the body is final and nothing can come
// between it and the rpt.

#include "Colossus.h"
#include "ColossusCoissue.h"
#include "ColossusSubtarget.h"
#include "ColossusVariableTrail.h"
#include "llvm/CodeGen/LivePhysRegs.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/InitializePasses.h"

using namespace llvm;
using namespace llvm::Colossus;

#define DEBUG_TYPE "colossus-counted-loops"
#define PASS_NAME "Colossus counted-loop lowering"

static constexpr unsigned MaxBundles = 256;

namespace {
/// Lowers one loop.
class CountedLoop {
public:
  explicit CountedLoop(MachineLoop &L);

  bool match();
  bool canRepeat() const;
  void lowerToRepeat();
  void lowerToBranch();

private:
  bool touches(const MachineInstr &MI, Register Reg) const {
    return !MI.isDebugInstr() &&
           (MI.readsRegister(Reg, &TRI) || MI.modifiesRegister(Reg, &TRI));
  }
  bool isLiveIn(const MachineBasicBlock &MBB, Register Reg) const {
    return any_of(MBB.liveins(), [&](const auto &Live) {
      return TRI.regsOverlap(Live.PhysReg, Reg);
    });
  }
  bool isCounterPrivate() const;
  MachineBasicBlock *getPreheader() const;
  bool canInsertPreheader() const;
  MachineBasicBlock &insertPreheader();
  MachineInstr *findInitializer(MachineBasicBlock &MBB) const;
  void forgetCounter(iterator_range<MachineBasicBlock::iterator> Range) const;
  void replaceLatchBranch(unsigned Opcode);
  MachineInstr &lowerStart(MachineBasicBlock &Preheader) const;
  void useSpareCounter(MachineInstr &Init);
  MachineOperand takeCount(MachineBasicBlock *Preheader);
  void removeZeroTest(MachineBasicBlock *Preheader, MachineBasicBlock &Start,
                      Register Count);

  MachineLoop &L;
  MachineBasicBlock &Header;
  MachineFunction &MF;
  const ColossusSubtarget &ST;
  const ColossusInstrInfo &TII;
  const TargetRegisterInfo &TRI;
  SmallVector<MachineBasicBlock *, 2> Entries;
  MachineBasicBlock *Latch;
  MachineBasicBlock *Exit = nullptr;
  MachineInstr *Decrement = nullptr;
  Register Counter;
  DebugLoc DL;
};

class ColossusCountedLoops : public MachineFunctionPass {
public:
  static char ID;

  ColossusCountedLoops() : MachineFunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineLoopInfoWrapperPass>();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;
};
} // namespace

char ColossusCountedLoops::ID = 0;
INITIALIZE_PASS_BEGIN(ColossusCountedLoops, DEBUG_TYPE, PASS_NAME, false, false)
INITIALIZE_PASS_DEPENDENCY(MachineLoopInfoWrapperPass)
INITIALIZE_PASS_END(ColossusCountedLoops, DEBUG_TYPE, PASS_NAME, false, false)

FunctionPass *llvm::createColossusCountedLoopsPass() {
  return new ColossusCountedLoops;
}

CountedLoop::CountedLoop(MachineLoop &L)
    : L(L), Header(*L.getHeader()), MF(*Header.getParent()),
      ST(MF.getSubtarget<ColossusSubtarget>()), TII(*ST.getInstrInfo()),
      TRI(*ST.getRegisterInfo()), Latch(L.getLoopLatch()) {
  copy_if(Header.predecessors(), std::back_inserter(Entries),
          [&](MachineBasicBlock *MBB) { return !L.contains(MBB); });
}

//===----------------------------------------------------------------------===//
// Recognition
//===----------------------------------------------------------------------===//

bool CountedLoop::match() {
  if (!Latch)
    return false;
  Decrement = TII.findCountDown(*Latch, Header, Exit);
  if (!Decrement || L.contains(Exit))
    return false;
  Counter = Decrement->getOperand(0).getReg();
  DL = Latch->findBranchDebugLoc();
  return isCounterPrivate() && (getPreheader() || canInsertPreheader());
}

/// Whether nothing would notice if the counter held another value.
bool CountedLoop::isCounterPrivate() const {
  for (const MachineBasicBlock *MBB : L.blocks()) {
    for (const MachineInstr &MI : *MBB)
      if (touches(MI, Counter) && &MI != Decrement &&
          !(MBB == Latch && MI.isTerminator()))
        return false;
    for (const MachineBasicBlock *Next : MBB->successors())
      if (!L.contains(Next) && isLiveIn(*Next, Counter))
        return false;
  }
  return true;
}

bool CountedLoop::canRepeat() const {
  if (Decrement->getOpcode() != LOOP_DEC || L.getNumBlocks() != 1 ||
      !ST.canCoissue() || !canInsertPreheader())
    return false;

  unsigned Bundles = 0, Padding = 0;
  auto IsBody = [&](const MachineInstr *MI) {
    return MI && MI != Decrement && !MI->isTerminator();
  };
  for (auto [First, Second] : getIssues(Header)) {
    if (getLane(*First) == Lane::None)
      return false;
    Bundles += IsBody(First) || IsBody(Second);
    Padding += IsBody(First) != IsBody(Second);
  }
  // The no-ops cost space, and save one issue an iteration.
  unsigned MaxPadding =
      MF.getFunction().hasOptSize() ? 1 : std::max(8u, Bundles / 2);
  return Bundles > 0 && Bundles <= MaxBundles && Padding <= MaxPadding;
}

//===----------------------------------------------------------------------===//
// The way in
//===----------------------------------------------------------------------===//

MachineBasicBlock *CountedLoop::getPreheader() const {
  bool IsPreheader = Entries.size() == 1 && Entries[0]->succ_size() == 1 &&
                     all_of(Entries[0]->terminators(), [](MachineInstr &MI) {
                       return MI.isUnconditionalBranch();
                     });
  return IsPreheader ? Entries[0] : nullptr;
}

bool CountedLoop::canInsertPreheader() const {
  MachineBasicBlock *Before = Header.getPrevNode();
  if (Before && Before != Latch && L.contains(Before) &&
      Before->isSuccessor(&Header))
    return false;
  return !Header.hasAddressTaken() && !Header.isInlineAsmBrIndirectTarget() &&
         none_of(Entries, [](MachineBasicBlock *MBB) {
           return any_of(MBB->terminators(), [](MachineInstr &MI) {
             return MI.isIndirectBranch();
           });
         });
}

/// Makes a block that every entry passes, and that falls into the header.
MachineBasicBlock &CountedLoop::insertPreheader() {
  MachineBasicBlock &MBB = *MF.CreateMachineBasicBlock();
  MF.insert(Header.getIterator(), &MBB);
  for (MachineBasicBlock *Entry : Entries)
    Entry->ReplaceUsesOfBlockWith(&Header, &MBB);
  MBB.addSuccessor(&Header);
  for (const auto &Live : Header.liveins())
    MBB.addLiveIn(Live);
  return MBB;
}

/// The instruction of a preheader that sets the counter, if only the loop reads
/// what it sets.
MachineInstr *CountedLoop::findInitializer(MachineBasicBlock &MBB) const {
  auto Last = find_if(reverse(MBB),
                      [&](MachineInstr &MI) { return touches(MI, Counter); });
  bool Sets = Last != MBB.rend() && Last->getNumExplicitDefs() == 1 &&
              Last->getNumOperands() == Last->getNumExplicitOperands() &&
              Last->getOperand(0).getReg() == Counter;
  return Sets ? &*Last : nullptr;
}

void CountedLoop::forgetCounter(
    iterator_range<MachineBasicBlock::iterator> Range) const {
  for (MachineInstr &MI : Range)
    if (MI.isDebugValue() && MI.hasDebugOperandForReg(Counter))
      MI.setDebugValueUndef();
}

//===----------------------------------------------------------------------===//
// Lowering
//===----------------------------------------------------------------------===//

void CountedLoop::replaceLatchBranch(unsigned Opcode) {
  Decrement->eraseFromParent();
  TII.removeBranch(*Latch, nullptr);
  auto Branch = BuildMI(Latch, DL, TII.get(Opcode));
  if (Opcode == BRNZDEC_mt)
    Branch.addDef(Counter).addReg(Counter);
  Branch.addMBB(&Header);
  if (!Latch->isLayoutSuccessor(Exit))
    TII.insertUnconditionalBranch(*Latch, Exit, DL);

  forgetCounter(make_range(Exit->begin(), Exit->getFirstNonDebugInstr()));
}

/// The counter starts one lower, which its initializer can often see to.
MachineInstr &CountedLoop::lowerStart(MachineBasicBlock &Preheader) const {
  MachineInstr *Init = findInitializer(Preheader);
  if (Init && TII.isCopyInstr(*Init))
    Init->setDesc(TII.get(ADD_mms));
  if (Init && (Init->getOpcode() == ADD_mms || Init->getOpcode() == SETZI_mz)) {
    MachineOperand &Value = *std::prev(Init->operands_end());
    int64_t Least = Init->getOpcode() == ADD_mms ? INT16_MIN : 0;
    if (Value.isImm() && Value.getImm() > Least) {
      Value.setImm(Value.getImm() - 1);
      forgetCounter({Init, Preheader.end()});
      return *Init;
    }
  }
  return *BuildMI(Preheader, Preheader.getFirstTerminator(), DL,
                  TII.get(ADD_mms), Counter)
              .addReg(Counter)
              .addImm(-1);
}

void CountedLoop::useSpareCounter(MachineInstr &Init) {
  auto IsSpare = [&](Register Reg) {
    auto Touches = [&](const MachineInstr &MI) { return touches(MI, Reg); };
    return !MF.getRegInfo().isReserved(Reg) && !isLiveIn(Header, Reg) &&
           std::none_of(Init.getIterator(), Init.getParent()->instr_end(),
                        Touches) &&
           none_of(L.blocks(), [&](const MachineBasicBlock *MBB) {
             return any_of(*MBB, Touches);
           });
  };
  static constexpr MCPhysReg Temporaries[] = {M6, M5, M4, M3, M2, M1, M0};
  const MCPhysReg *Spare = find_if(Temporaries, IsSpare);
  if (Spare == std::end(Temporaries))
    return;
  Init.getOperand(0).setReg(*Spare);
  Init.getOperand(1).setIsKill(false);
  for (MachineBasicBlock *MBB : L.blocks()) {
    MBB->addLiveIn(*Spare);
    for (MachineInstr &MI : *MBB)
      MI.substituteRegister(Counter, *Spare, /*SubIdx=*/0, TRI);
  }
}

void CountedLoop::lowerToBranch() {
  MachineBasicBlock *Preheader = getPreheader();
  if (!Preheader)
    Preheader = &insertPreheader();
  // Throughout the body, the counter has the value that followed the decrement.
  for (MachineBasicBlock *MBB : L.blocks())
    for (MachineInstr &MI : make_range(
             MBB->begin(), MBB == Latch ? MachineBasicBlock::iterator(Decrement)
                                        : MBB->end()))
      if (MI.isDebugValue() && MI.hasDebugOperandForReg(Counter))
        addToRegister(MI, Counter, 1);
  replaceLatchBranch(BRNZDEC_mt);

  MachineInstr &Init = lowerStart(*Preheader);
  if (Init.getOpcode() != ADD_mms || Init.getOperand(1).getReg() != Counter)
    return;
  if (Init.getOperand(2).getImm() == 0)
    Init.eraseFromParent();
  else
    useSpareCounter(Init);
}

/// The operand for a rpt. A constant or a copy need not reach the counter.
MachineOperand CountedLoop::takeCount(MachineBasicBlock *Preheader) {
  MachineOperand Count = MachineOperand::CreateReg(Counter, /*isDef=*/false);
  MachineInstr *Init = Preheader ? findInitializer(*Preheader) : nullptr;
  if (!Init)
    return Count;

  iterator_range<MachineBasicBlock::iterator> Rest(Init, Preheader->end());
  if (std::optional<DestSourcePair> Copy = TII.isCopyInstr(*Init)) {
    Register Source = Copy->Source->getReg();
    if (any_of(Rest, [&](MachineInstr &MI) {
          return MI.modifiesRegister(Source, &TRI);
        }))
      return Count;
    for (MachineInstr &MI : Rest)
      MI.clearRegisterKills(Source, &TRI);
    Count.setReg(Source);
  } else if (Init->getOpcode() == SETZI_mz && Init->getOperand(1).isImm() &&
             isUInt<12>(Init->getOperand(1).getImm())) {
    Count = MachineOperand::CreateImm(Init->getOperand(1).getImm());
  } else {
    return Count;
  }
  forgetCounter(Rest);
  Init->eraseFromParent();
  return Count;
}

/// A rpt skips its body by itself, if the way to it does no harm.
void CountedLoop::removeZeroTest(MachineBasicBlock *Preheader,
                                 MachineBasicBlock &Start, Register Count) {
  MachineBasicBlock &First = Preheader ? *Preheader : Start;
  MachineBasicBlock *Guard = First.getSinglePredecessor(), *TBB, *FBB;
  SmallVector<MachineOperand, 2> Cond;
  if (!Guard || !Guard->isLayoutSuccessor(&First) ||
      TII.analyzeBranch(*Guard, TBB, FBB, Cond, /*AllowModify=*/false) ||
      Cond.empty() || FBB || TBB != Exit || Cond[0].getImm() != BRZ_mt ||
      Cond[1].getReg() != Count)
    return;

  auto IsHarmless = [&](MachineInstr &MI) {
    return MI.isDebugInstr() ||
           (getLane(MI) != Lane::None && !MI.mayLoadOrStore() &&
            (getLane(MI) == Lane::Main || MI.isRematerializable()) &&
            !MI.modifiesRegister(Count, &TRI) &&
            none_of(MI.all_defs(), [&](const MachineOperand &MO) {
              return MO.getReg() == StackPointer ||
                     isLiveIn(*Exit, MO.getReg());
            }));
  };
  if (Preheader && !all_of(*Preheader, IsHarmless))
    return;

  TII.removeBranch(*Guard, nullptr);
  Guard->removeSuccessor(Exit, /*NormalizeSuccProbs=*/true);
  if (Preheader)
    fullyRecomputeLiveIns({&Start, Preheader});
}

void CountedLoop::lowerToRepeat() {
  MachineBasicBlock *Preheader = getPreheader();
  MachineOperand Count = takeCount(Preheader);
  MachineBasicBlock &Start = insertPreheader();
  replaceLatchBranch(REPEAT_END);
  forgetCounter(Header);
  Header.removeLiveIn(Counter);
  Header.setAlignment(Align(1));

  // The bundler fills in the size.
  BuildMI(&Start, DL, TII.get(REPEAT)).add(Count).addImm(0).addMBB(Exit);
  Start.addSuccessor(Exit, BranchProbability::getZero());
  fullyRecomputeLiveIns({&Start});
  if (Count.isReg())
    removeZeroTest(Preheader, Start, Count.getReg());
}

bool ColossusCountedLoops::runOnMachineFunction(MachineFunction &MF) {
  MachineLoopInfo &MLI = getAnalysis<MachineLoopInfoWrapperPass>().getLI();
  // Outer loops go first, as they are not told of the blocks for inner ones.
  if (!MF.getFunction().hasOptNone()) {
    for (MachineLoop *L : MLI.getLoopsInPreorder()) {
      CountedLoop Loop(*L);
      if (Loop.match())
        Loop.canRepeat() ? Loop.lowerToRepeat() : Loop.lowerToBranch();
    }
  }

  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MI.getOpcode() == LOOP_DEC)
        MI.setDesc(MF.getSubtarget().getInstrInfo()->get(ADD_mms));
  return true;
}
