//===-- Schedule.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// How a tile spends its cycles. Cycle N is slot N mod 6, which belongs to that
// worker while it is live and otherwise to the supervisor.
//
// clock() is the whole model: one cycle, with every check. Burst.cpp covers
// the same cycles quickly.

#include "ipu/sim/core/Tile.h"
#include "ipu/sim/debug/Breaks.h"
#include "ipu/sim/debug/Calls.h"
#include "ipu/sim/exchange/Sync.h"
#include "ipu/sim/exchange/Transfers.h"
#include "ipu/sim/guard/GuardMap.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

unsigned Tile::getBreaking() const {
  if (History.IsReplaying)
    return 0;
  unsigned Mask = tdi::DBG_RBRK_EN.get(Debug.Registers[tdi::DBG_RBRK]);
  if (tdi::DBG_RBRK_VM_EN.get(Debug.Registers[tdi::DBG_RBRK]))
    for (const Context &C : drop_begin(Contexts))
      if (C.Regs[mreg::VertexBase] != Debug.Registers[tdi::DBG_RBRK_VERT])
        Mask &= ~C.mask();
  return Mask;
}

void Tile::run(bool OnlyExchange) {
  uint64_t Limit = Cycle + Budget;
  if (History.Log)
    History.Log->sync(*this);
  while (Cycle < Limit && getActive() && !NewExceptions) {
    if (OnlyExchange && !isExchanging(*this)) {
      Budget = Limit - Cycle;
      return;
    }
    if (Cycle >= Profile.nextSample())
      takeSample();
    uint64_t Pause = std::min(Limit, Profile.nextSample());
    burst(Pause);
    if (Cycle == Pause)
      continue;
    // Only the supervisor waits for senders: to a tile whose workers run, an
    // arriving word is an error whenever it is noticed.
    if (Exchange.Input.isListening() && (getActive() & SupervisorMask)) {
      Exchange.Stalled = !Exchange.Input.catchUp(*this);
      if (Exchange.Stalled || NewExceptions)
        break;
      if (runPastArrivals(*this, Limit) || skipTransfer(*this, Pause))
        continue;
    }
    clock(/*WithSupervisor=*/true);
  }
  Budget = Limit - std::min(Cycle, Limit);
  Exchange.Input.catchUp(*this);
  if (History.Log)
    History.Log->sync(*this);
}

void Tile::takeSample() {
  SmallVector<uint32_t, NumWorkers> PCs;
  const unsigned Active = getActive();
  for (unsigned Slot = 0; Slot != NumWorkers; ++Slot)
    if (const Context &C = Contexts[getSlotOwner(Slot)]; Active & C.mask())
      PCs.push_back(C.PC);
  Profile.sample(Cycle, PCs);
}

void Tile::readPhase() {
  if (const GuardMap *Map = Mem.getShared().getGuards(); Map && Map->PhaseWord)
    Profile.enterPhase(Mem.readWord(Map->PhaseWord), Cycle, popcount(Live));
}

// The supervisor fills each slot that no worker has. While it waits, the
// workers share the whole round.
void Tile::resumeCounting(const Context &C) {
  unsigned Ready = getReady() | C.mask();
  unsigned Sharers = Ready & SupervisorMask ? NumWorkers : popcount(Ready);
  Profile.Counts.resume(C, TileProfile::TicksPerCycle * NumWorkers / Sharers);
}

void Tile::finishBreaks() {
  while (unsigned Breaking = getBreaking() & getActive()) {
    Exchange.Stalled =
        (getActive() & SupervisorMask) && !Exchange.Input.catchUp(*this);
    if (Exchange.Stalled && Breaking == SupervisorMask)
      return;
    if (!getActive())
      break;
    if (History.Log)
      History.Log->sync(*this);
    clock(/*WithSupervisor=*/!Exchange.Stalled);
    if (History.Log)
      History.Log->sync(*this);
  }
  Exchange.Stalled &= !Exchange.Input.catchUp(*this);
}

void Tile::clock(bool WithSupervisor) {
  Context &C = Contexts[getSlotOwner(Cycle % NumWorkers)];
  bool Issues = (getReady() & C.mask()) && (WithSupervisor || C.isWorker());
  if (Issues && !issue(C))
    return; // An exception uses no cycle, so that resuming changes no timing.
  if (History.Log && !WithSupervisor)
    History.Log->append(*this, {Entry::Stall});
  if (Exchange.Moving.Cycles && WithSupervisor)
    continueTransfer(*this);
  ++Cycle;
  if (Syncing)
    pollSync(*this);
}

void Tile::checkRepeatBody(const Op &I) {
  if (I.Kind == Op::RepeatableBundle || I.Kind == Op::Invalid)
    return;
  // A planted trap is better reported as itself.
  if (I.Kind == Op::Single && Opcode(I.Form) == Opcode::TRAP_z)
    return;
  raise(Exception::INVALID_INSTR,
        I.Kind == Op::Bundle
            ? "a rpt body cannot hold a control or system instruction"
            : "a rpt body can hold only bundles");
}

bool Tile::issue(Context &C) {
  if (isAtBreak(*this, C)) {
    holdHere(*this, C);
    return false;
  }
  bool IsRepeating = C.RepeatCount;
  if (matchesInstructionBreak(*this, C) && !isPassing(*this, C))
    raise(Exception::IBRK);
  if (!Pending && checkTarget("next instruction", C.PC)) {
    const Op *I = Mem.fetch(C.PC);
    if (Profile.Counts)
      resumeCounting(C);
    if (IsRepeating)
      checkRepeatBody(*I);
    if (Debug.BeforeCall)
      checkCallStaysOnTile(*this, C, *I);
    if (!Pending &&
        (Checkers ? Checkers.issue(*this, C, I) : I->Run(*this, C, I, 1)) &&
        !Pending)
      Pending = findProblem(Arch, I->Word, Mem.readWord(C.PC + 4), &C);
  }
  if (Debug.PassAt[C.Id])
    endPass(*this, C);
  Branches.commit();
  std::optional<unsigned> Watch = std::exchange(Debug.PendingWatch, {});
  if (Pending) {
    bool IsOwn = isFault(Pending.Type) || Pending.Type == Exception::PBRK1 ||
                 Pending.Type == Exception::PBRK0;
    if (History.Log && IsOwn)
      History.Log->append(*this, {Entry::Raise, {C.Id}});
    takeException(C, std::exchange(Pending, {}));
    return false;
  }

  if (Watch && !C.WatchHit) {
    C.WatchHit = Watch;
    C.LoopAtWatchHit = C.getLoop();
  }
  if (IsRepeating)
    C.continueRepeat();
  if (C.isWorker() || !(Syncing || Exchange.Moving.Cycles))
    retire(C);
  return true;
}

void Tile::retire(Context &C) {
  ++Retired;
  if (Profile.Counts)
    Profile.Counts.pass(C, Mem, 1);
  bool HasExited = C.isWorker() && !(Live & C.mask());
  // Holding the break back to the end of a loop makes stopping always safe.
  bool Breaks = (getBreaking() & C.mask()) || C.WatchHit;
  if (Breaks && (!C.RepeatCount || Debug.StopsInLoops) && !HasExited &&
      !History.IsReplaying)
    hold(*this, C, Exception::RBRK);
}
