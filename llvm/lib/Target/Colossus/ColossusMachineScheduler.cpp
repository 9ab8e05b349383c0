//===-- ColossusMachineScheduler.cpp --------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Orders a block so that the bundler, which pairs only neighbours, finds main
// and aux instructions in turn:
//
//   ld32 %x; f32mul %x; st32 %x        ld32 %x
//   ld32 %y; f32mul %y; st32 %y   =>   f32mul %x; ld32 %y
//                                      st32 %x; f32mul %y
//                                      st32 %y
//
// No instruction has a latency to hide, so any other keeps its place. That
// needs the fewest registers, and is the easiest order to debug.

#include "Colossus.h"
#include "ColossusCoissue.h"
#include "ColossusSubtarget.h"
#include "ColossusVariableTrail.h"
#include "llvm/CodeGen/MachineScheduler.h"

using namespace llvm;
using namespace llvm::Colossus;

/// How many instructions one may overtake to join a bundle. Its result takes
/// up a register all that way.
static constexpr unsigned Reach = 8;

namespace {
class CoissueStrategy : public GenericScheduler {
public:
  using GenericScheduler::GenericScheduler;

  void initPolicy(MachineBasicBlock::iterator Begin,
                  MachineBasicBlock::iterator End, unsigned Size) override;
  void schedNode(SUnit *SU, bool IsTopNode) override;

protected:
  bool tryCandidate(SchedCandidate &Best, SchedCandidate &Try,
                    SchedBoundary *Zone) const override;

private:
  bool completesBundle(const SUnit &SU) const;

  bool HasAux = false;
  /// The last instruction, unless it is the second of a pair.
  const MachineInstr *Unpaired = nullptr;
  /// The number of the first instruction that is still to be scheduled.
  unsigned Oldest = 0;
};

class ColossusScheduleDAG : public ScheduleDAGMILive {
public:
  using ScheduleDAGMILive::ScheduleDAGMILive;
  void schedule() override;
};
} // namespace

ScheduleDAGInstrs *
llvm::createColossusMachineScheduler(MachineSchedContext *Context) {
  auto *DAG = new ColossusScheduleDAG(
      Context, std::make_unique<CoissueStrategy>(Context));
  DAG->addMutation(createCopyConstrainDAGMutation(DAG->TII, DAG->TRI));
  return DAG;
}

void CoissueStrategy::initPolicy(MachineBasicBlock::iterator Begin,
                                 MachineBasicBlock::iterator End,
                                 unsigned Size) {
  RegionPolicy = {};
  GenericScheduler::initPolicy(Begin, End, Size);
  Unpaired = nullptr;
  Oldest = 0;
  HasAux = Context->MF->getSubtarget<ColossusSubtarget>().canCoissue() &&
           std::any_of(Begin, End, [](const MachineInstr &MI) {
             return getLane(MI) == Lane::Aux;
           });
  if (HasAux) {
    RegionPolicy.ShouldTrackPressure = true;
    RegionPolicy.OnlyTopDown = true;
    RegionPolicy.OnlyBottomUp = false;
  }
}

bool CoissueStrategy::completesBundle(const SUnit &SU) const {
  return Unpaired && !SU.getInstr()->isTransient() &&
         SU.NodeNum <= Oldest + Reach && canPair(*Unpaired, *SU.getInstr());
}

void CoissueStrategy::schedNode(SUnit *SU, bool IsTopNode) {
  GenericScheduler::schedNode(SU, IsTopNode);
  if (!HasAux)
    return;
  // Most copies vanish in allocation.
  if (const MachineInstr *MI = SU->getInstr(); !MI->isTransient())
    Unpaired = Unpaired && canPair(*Unpaired, *MI) ? nullptr : MI;
  while (Oldest < DAG->SUnits.size() &&
         (DAG->SUnits[Oldest].isScheduled || &DAG->SUnits[Oldest] == SU))
    ++Oldest;
}

bool CoissueStrategy::tryCandidate(SchedCandidate &Best, SchedCandidate &Try,
                                   SchedBoundary *Zone) const {
  if (!HasAux || !Best.isValid())
    return GenericScheduler::tryCandidate(Best, Try, Zone);

  if (!tryGreater(biasPhysReg(Try.SU, Try.AtTop),
                  biasPhysReg(Best.SU, Best.AtTop), Try, Best, PhysReg) &&
      !tryPressure(Try.RPDelta.Excess, Best.RPDelta.Excess, Try, Best,
                   RegExcess, TRI, DAG->MF) &&
      !tryLess(getWeakLeft(Try.SU, Try.AtTop), getWeakLeft(Best.SU, Best.AtTop),
               Try, Best, Weak) &&
      !tryGreater(completesBundle(*Try.SU), completesBundle(*Best.SU), Try,
                  Best, Cluster))
    tryLess(Try.SU->NodeNum, Best.SU->NodeNum, Try, Best, NodeOrder);
  return Try.Reason != NoCand;
}

/// LLVM leaves a DBG_VALUE after the instruction that it followed, which may
/// now come before or after other assignments.
void ColossusScheduleDAG::schedule() {
  SmallVector<MachineInstr *, 32> Instrs(make_pointer_range(*this));
  if (!MF.getFunction().getSubprogram() &&
      none_of(Instrs, [](MachineInstr *MI) { return MI->isDebugInstr(); }))
    return ScheduleDAGMILive::schedule();

  ColossusVariableTrail Trail(Instrs);
  // The pipeliner would give one number to the values of two iterations.
  if (!BB->isSuccessor(BB))
    Trail.numberValues(MF);
  RegionBegin =
      *find_if(Instrs, [](MachineInstr *MI) { return MI->getParent(); });
  ScheduleDAGMILive::schedule();
  for (MachineInstr &MI : *this)
    Trail.visit(MI, MI);
  Trail.finish(*BB, RegionEnd);
}
