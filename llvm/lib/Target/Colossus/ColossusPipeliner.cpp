//===-- ColossusPipeliner.cpp ---------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Overlaps the iterations of a counted loop, so that the loads of one can pair
// with the arithmetic of the one before:
//
//                                 ld32step %x; ld32step %y       ; the head
//   loop n times:                 loop n - 1 times:
//     ld32step %x                   f32mul %p, %x, %y; ld32step %x
//     ld32step %y           =>      f32add %s, %s, %p; ld32step %y
//     f32mul %p, %x, %y           f32mul %p, %x, %y              ; the tail
//     f32add %s, %s, %p           f32add %s, %s, %p
//
// Each instruction runs n times with the operands that it had, so nothing is
// read beyond the data. The pass runs out of SSA form, just before allocation,
// where that needs no renaming and the registers can be counted.
//
// LLVM's MachinePipeliner does not serve: it drops the body's DBG_VALUEs, and
// assumes that a load does not depend on a store of the iteration before.

#include "Colossus.h"
#include "ColossusCoissue.h"
#include "ColossusLoopBounds.h"
#include "ColossusLoopVariables.h"
#include "ColossusPipelineSchedule.h"
#include "ColossusStretches.h"
#include "ColossusSubtarget.h"
#include "ColossusVariableTrail.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/InitializePasses.h"

using namespace llvm;
using namespace llvm::Colossus;

#define DEBUG_TYPE "colossus-pipeliner"
#define PASS_NAME "Colossus pipeliner"

namespace {
/// Pipelines one loop.
class PipelinedLoop {
public:
  explicit PipelinedLoop(MachineBasicBlock &Kernel)
      : Kernel(Kernel), MF(*Kernel.getParent()), MRI(MF.getRegInfo()),
        TII(*MF.getSubtarget<ColossusSubtarget>().getInstrInfo()) {}

  bool run(AAResults &AA);

private:
  bool match();
  bool isMovable(const MachineInstr &MI) const;
  MachineOperand *findConstantCount() const;
  void insertBlocks();
  void expand(const ColossusPipelineSchedule &Schedule);
  void takeOneIteration();

  MachineBasicBlock &Kernel;
  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const ColossusInstrInfo &TII;
  MachineBasicBlock *Entry = nullptr, *Exit = nullptr;
  MachineBasicBlock *Prologue = nullptr, *Epilogue = nullptr;
  MachineInstr *Decrement = nullptr;
  Register Counter;
  SmallVector<MachineInstr *, 16> Body;
};

class ColossusPipeliner : public MachineFunctionPass {
public:
  static char ID;

  ColossusPipeliner() : MachineFunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<AAResultsWrapperPass>();
    AU.addRequired<LiveIntervalsWrapperPass>();
    AU.addRequired<MachineDominatorTreeWrapperPass>();
    AU.addPreserved<LiveIntervalsWrapperPass>();
    AU.addPreserved<MachineDominatorTreeWrapperPass>();
    AU.addPreserved<SlotIndexesWrapperPass>();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;
};
} // namespace

char ColossusPipeliner::ID = 0;
char &llvm::ColossusPipelinerID = ColossusPipeliner::ID;
INITIALIZE_PASS_BEGIN(ColossusPipeliner, DEBUG_TYPE, PASS_NAME, false, false)
INITIALIZE_PASS_DEPENDENCY(AAResultsWrapperPass)
INITIALIZE_PASS_DEPENDENCY(LiveIntervalsWrapperPass)
INITIALIZE_PASS_DEPENDENCY(MachineDominatorTreeWrapperPass)
INITIALIZE_PASS_END(ColossusPipeliner, DEBUG_TYPE, PASS_NAME, false, false)

bool PipelinedLoop::isMovable(const MachineInstr &MI) const {
  return (getLane(MI) != Lane::None || MI.isImplicitDef()) &&
         all_of(MI.operands(), [&](const MachineOperand &MO) {
           if (!MO.isReg())
             return true;
           return MO.getReg().isVirtual()
                      ? MO.getReg() != Counter
                      : MO.isUse() && MRI.isReserved(MO.getReg());
         });
}

bool PipelinedLoop::match() {
  if (Kernel.pred_size() != 2 || !Kernel.isSuccessor(&Kernel) ||
      Kernel.hasAddressTaken() || Kernel.isInlineAsmBrIndirectTarget())
    return false;
  if (const BasicBlock *Source = Kernel.getBasicBlock();
      Source && isColossusRemainder(*Source))
    return false;
  Entry = *find_if(Kernel.predecessors(),
                   [&](MachineBasicBlock *MBB) { return MBB != &Kernel; });
  MachineBasicBlock *TBB, *FBB;
  SmallVector<MachineOperand, 2> Cond;
  Decrement = TII.findCountDown(Kernel, Kernel, Exit);
  if (!Decrement || Exit == &Kernel || !Exit->livein_empty() ||
      TII.analyzeBranch(*Entry, TBB, FBB, Cond, /*AllowModify=*/false))
    return false;

  Counter = Decrement->getOperand(0).getReg();
  for (MachineInstr &MI :
       make_range(Kernel.begin(), Kernel.getFirstTerminator()))
    if (&MI != Decrement && !MI.isDebugInstr())
      Body.push_back(&MI);
  return Body.size() <= ColossusPipelineSchedule::MaxBodySize &&
         all_of(Body, [&](MachineInstr *MI) { return isMovable(*MI); }) &&
         any_of(Body,
                [](MachineInstr *MI) { return getLane(*MI) == Lane::Aux; });
}

/// The constant that starts the counter, if the counter serves nothing else.
MachineOperand *PipelinedLoop::findConstantCount() const {
  MachineOperand *Count = nullptr;
  for (MachineInstr &MI : MRI.reg_nodbg_instructions(Counter)) {
    if (MI.getParent() == &Kernel)
      continue;
    if (Count || MI.getOpcode() != SETZI_mz || !MI.getOperand(1).isImm())
      return nullptr;
    Count = &MI.getOperand(1);
  }
  return Count;
}

void PipelinedLoop::insertBlocks() {
  Prologue = MF.CreateMachineBasicBlock(Kernel.getBasicBlock());
  MF.insert(Kernel.getIterator(), Prologue);
  Entry->ReplaceUsesOfBlockWith(&Kernel, Prologue);

  Epilogue = MF.CreateMachineBasicBlock(Kernel.getBasicBlock());
  MF.insert(std::next(Kernel.getIterator()), Epilogue);
  Kernel.ReplaceUsesOfBlockWith(Exit, Epilogue);
  Epilogue->addSuccessor(Exit);
}

/// The prologue and the epilogue make one iteration, so the kernel may have
/// none left.
void PipelinedLoop::takeOneIteration() {
  const DebugLoc &DL = Decrement->getDebugLoc();
  TII.insertUnconditionalBranch(*Epilogue, Exit, DebugLoc());
  if (MachineOperand *Count = findConstantCount();
      Count && Count->getImm() > 1) {
    Count->setImm(Count->getImm() - 1);
    Prologue->addSuccessor(&Kernel);
    return;
  }
  BuildMI(Prologue, DL, TII.get(ADD_mms), Counter).addReg(Counter).addImm(-1);
  BuildMI(Prologue, DL, TII.get(BRZ_mt)).addReg(Counter).addMBB(Epilogue);
  BranchProbability Once(1, 32);
  Prologue->addSuccessor(&Kernel, Once.getCompl());
  Prologue->addSuccessor(Epilogue, Once);
}

void PipelinedLoop::expand(const ColossusPipelineSchedule &Schedule) {
  MachineBasicBlock::iterator Branch = Kernel.getFirstTerminator();
  SmallVector<MachineInstr *, 32> Instrs(
      make_pointer_range(make_range(Kernel.begin(), Branch)));
  for (MachineInstr *MI : Instrs) {
    MI->clearKillInfo();
    if (MI->isDebugValue() && MI->hasDebugOperandForReg(Counter))
      MI->setDebugValueUndef();
  }
  ColossusVariableTrail Trail(Instrs);
  auto Peel = [&](ArrayRef<MachineInstr *> Part, MachineBasicBlock &MBB,
                  int Iteration) {
    for (MachineInstr *MI : Part)
      Trail.visit(MF.cloneMachineInstrBundle(MBB, MBB.end(), *MI), *MI,
                  Iteration);
  };

  unsigned Cut = Schedule.Cut;
  if (Cut) {
    insertBlocks();
    Peel(ArrayRef(Body).take_front(Cut), *Prologue, 0);
    bool HasMarks = any_of(Instrs, [](const MachineInstr *MI) {
      return MI->isDebugValue() &&
             StretchTable::isMark(*MI->getDebugVariable());
    });
    for (MachineInstr &MI : *Prologue) {
      if (getIterationDepth(MI))
        setIterationsDone(MI, 0);
      if (!HasMarks)
        MI.setAsmPrinterFlag(LeftUnmarkedLoop);
    }
    Trail.join();
  }
  // The decrement will vanish, and must not part a pair until then.
  Kernel.splice(Kernel.begin(), &Kernel, Decrement);
  for (unsigned Index : Schedule.Order) {
    Kernel.splice(Branch, &Kernel, Body[Index]);
    Trail.visit(*Body[Index], *Body[Index], Index < Cut);
  }
  if (!Cut)
    return Trail.finish(Kernel, Branch);

  Trail.join();
  Peel(ArrayRef(Body).drop_front(Cut), *Epilogue, 1);
  Trail.finish(*Epilogue, Epilogue->end(), 1);
  takeOneIteration();

  // What is known of an address holds only within one iteration.
  for (MachineInstr *MI : ArrayRef(Body).take_front(Cut)) {
    SmallVector<MachineMemOperand *, 1> Anywhere;
    for (const MachineMemOperand *MMO : MI->memoperands())
      Anywhere.push_back(MF.getMachineMemOperand(MMO, MachinePointerInfo(),
                                                 MMO->getMemoryType()));
    MI->setMemRefs(MF, Anywhere);
  }
}

bool PipelinedLoop::run(AAResults &AA) {
  if (!match())
    return false;
  std::optional<ColossusPipelineSchedule> Schedule =
      ColossusPipelineSchedule::find(
          Body, /*HasBranch=*/Decrement->getOpcode() != LOOP_DEC, AA);
  if (Schedule)
    expand(*Schedule);
  return Schedule.has_value();
}

bool ColossusPipeliner::runOnMachineFunction(MachineFunction &MF) {
  if (skipFunction(MF.getFunction()) || MF.getFunction().hasOptSize() ||
      !MF.getSubtarget<ColossusSubtarget>().canCoissue())
    return false;
  AAResults &AA = getAnalysis<AAResultsWrapperPass>().getAAResults();
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    Changed |= PipelinedLoop(MBB).run(AA);
  if (!Changed)
    return false;

  getAnalysis<MachineDominatorTreeWrapperPass>().getDomTree().calculate(MF);
  LiveIntervals &LIS = getAnalysis<LiveIntervalsWrapperPass>().getLIS();
  LIS.getSlotIndexes()->reanalyze(MF);
  LIS.reanalyze(MF);
  // A temporary and its copy outside the kernel have nothing to do with each
  // other.
  SmallVector<LiveInterval *, 4> Parts;
  for (unsigned Index : seq(MF.getRegInfo().getNumVirtRegs()))
    if (Register Reg = Register::index2VirtReg(Index); LIS.hasInterval(Reg)) {
      LIS.splitSeparateComponents(LIS.getInterval(Reg), Parts);
      Parts.clear();
    }
  return true;
}
