//===-- Schedule.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// How a tile spends its cycles. Cycle N is slot N mod 6, which belongs to that
// worker while it is live and otherwise to the supervisor.
//
// clock() is the whole model: one cycle, with every check. burst() covers the
// same cycles quickly for as long as nothing needs those checks.

#include "ipu/sim/core/Tile.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

Context &Tile::getSlotOwner(unsigned Slot) {
  Context &Worker = Contexts[Slot + 1];
  return Live & Worker.mask() ? Worker : getSupervisor();
}

unsigned Tile::getBreaking() const {
  if (IsReplaying)
    return 0;
  unsigned Mask = tdi::DBG_RBRK_EN.get(Debug[tdi::DBG_RBRK]);
  if (tdi::DBG_RBRK_VM_EN.get(Debug[tdi::DBG_RBRK]))
    for (const Context &C : drop_begin(Contexts))
      if (C.Regs[mreg::VertexBase] != Debug[tdi::DBG_RBRK_VERT])
        Mask &= ~C.mask();
  return Mask;
}

void Tile::run() {
  uint64_t Limit = Cycle + Budget;
  if (Log)
    Log->sync(*this);
  while (Cycle < Limit && getActive() && !NewExceptions) {
    if (Cycle >= Profile.nextSample())
      takeSample();
    uint64_t Pause = std::min(Limit, Profile.nextSample());
    burst(Pause);
    if (Cycle == Pause)
      continue;
    // Only the supervisor waits for senders: to a tile whose workers run, an
    // arriving word is an error whenever it is noticed.
    if (Input.isListening() && (getActive() & SupervisorMask)) {
      Stalled = !Input.catchUp(*this);
      if (Stalled || NewExceptions)
        break;
    }
    clock(/*WithSupervisor=*/true);
  }
  Budget = Limit - std::min(Cycle, Limit);
  Input.catchUp(*this);
  if (Log)
    Log->sync(*this);
}

void Tile::takeSample() {
  SmallVector<uint32_t, NumWorkers> PCs;
  for (Context *C : getSlotOwners(getActive()))
    if (C)
      PCs.push_back(C->PC);
  Profile.sample(Cycle, PCs);
}

void Tile::finishBreaks() {
  while (unsigned Breaking = getBreaking() & getActive()) {
    Stalled = (getActive() & SupervisorMask) && !Input.catchUp(*this);
    if (Stalled && Breaking == SupervisorMask)
      return;
    if (!getActive())
      break;
    if (Log)
      Log->sync(*this);
    clock(/*WithSupervisor=*/!Stalled);
    if (Log)
      Log->sync(*this);
  }
  Stalled &= !Input.catchUp(*this);
}

//===----------------------------------------------------------------------===//
// Bursts
//===----------------------------------------------------------------------===//

bool Tile::isRepeatable(uint32_t Address) const {
  const Op *I = Mem.findCode(Address);
  return I && I->Kind == Op::RepeatableBundle;
}

/// Runs as many whole turns of a loop as it can, checking the body only once.
uint64_t Tile::repeatQuickly(Context &C, uint64_t Fuel) {
  for (uint32_t Address = C.RepeatFirst; Address != C.RepeatEnd; Address += 8)
    if (!isRepeatable(Address))
      return Fuel;
  const uint64_t Length = (C.RepeatEnd - C.RepeatFirst) / 8;
  const Op *First = Mem.findCode(C.RepeatFirst);
  for (; C.RepeatCount && Fuel > Length; C.continueRepeat()) {
    uint64_t Left = First->Run(*this, C, First, Length);
    Fuel -= Length - Left;
    if (Left)
      break;
  }
  return Fuel;
}

inline uint64_t Tile::issueQuickly(Context &C, uint64_t Fuel) {
  if (LLVM_UNLIKELY(Checkers))
    return Checkers.run(*this, C, Fuel);
  for (; C.RepeatCount; C.continueRepeat(), --Fuel) {
    if (Fuel > 1 && C.PC == C.RepeatFirst) {
      Fuel = repeatQuickly(C, Fuel);
      if (!C.RepeatCount)
        break;
    }
    const Op *I = Mem.findCode(C.PC);
    if (!Fuel || !I || I->Kind != Op::RepeatableBundle ||
        I->Run(*this, C, I, 1))
      return Fuel;
  }
  const Op *I = Mem.findCode(C.PC);
  return Fuel && I ? I->Run(*this, C, I, Fuel) : Fuel;
}

/// Issues up to \p Fuel instructions in this one cycle, and returns how many.
uint64_t Tile::runStretch(Context &C, uint64_t Fuel) {
  SaveAndRestore Scope(InBurst, true);
  uint64_t Issued = Fuel - issueQuickly(C, Fuel);
  Retired += Issued;
  Pending.Type = Exception::NONE;
  return Issued;
}

void Tile::runAlone(Context &C, uint64_t Limit) {
  unsigned Period = 1;
  if (C.isWorker()) {
    Period = NumWorkers;
    Cycle += (C.Id - 1 + NumWorkers - Cycle % NumWorkers) % NumWorkers;
  }
  if (Cycle < Limit) {
    uint64_t Fuel = divideCeil(Limit - Cycle, Period);
    uint64_t Issued = Fuel - issueQuickly(C, Fuel);
    Retired += Issued;
    Cycle += Issued * Period;
  }
  Cycle = std::min(Cycle, Limit);
}

std::array<Context *, NumWorkers> Tile::getSlotOwners(unsigned Ready) {
  std::array<Context *, NumWorkers> Owners;
  for (auto [Slot, Owner] : enumerate(Owners)) {
    Context &C = getSlotOwner(Slot);
    Owner = Ready & C.mask() ? &C : nullptr;
  }
  return Owners;
}

void Tile::runInTurn(unsigned Ready, uint64_t Limit) {
  std::array<Context *, NumWorkers> Owners = getSlotOwners(Ready);
  uint64_t Now = Cycle, Issued = 0;
  for (unsigned Slot = Now % NumWorkers; Now != Limit; ++Now) {
    if (Context *C = Owners[Slot]) {
      if (issueQuickly(*C, 1))
        break;
      ++Issued;
    }
    Slot = Slot == NumWorkers - 1 ? 0 : Slot + 1;
  }
  Cycle = Now;
  Retired += Issued;
}

/// IpuModel's way with several contexts. Each runs a stretch at once, and pays
/// for it with its later slots. A stretch ends before any instruction that
/// reads the time or starts or ends a context, so those keep their cycles.
void Tile::runAhead(unsigned Ready, uint64_t Limit) {
  // Long enough to hide the cost of a switch, and short for a spinning lock.
  // Where stretches end depends on the debugger, so a replay is told.
  const uint64_t Stretch = IsReplaying ? 1 : 512;
  std::array<Context *, NumWorkers> Owners = getSlotOwners(Ready);
  unsigned SupervisorSlots = count(Owners, &getSupervisor());
  while (Cycle != Limit) {
    uint64_t Paid = (Limit - Cycle) / NumWorkers;
    for (Context *C : Owners)
      if (C)
        Paid = std::min<uint64_t>(
            Paid, C->isWorker() ? C->Ahead : C->Ahead / SupervisorSlots);
    for (Context *C : Owners)
      if (C)
        C->Ahead -= Paid;
    Cycle += Paid * NumWorkers;

    for (uint64_t End = std::min(Cycle + NumWorkers, Limit); Cycle != End;
         ++Cycle) {
      Context *C = Owners[Cycle % NumWorkers];
      if (!C)
        continue;
      if (!C->Ahead) {
        C->Ahead = runStretch(
            *C, std::min(Stretch, divideCeil(Limit - Cycle, NumWorkers)));
        if (!C->Ahead)
          return;
        if (Log && C->Ahead > 1)
          Log->append(*this, {Entry::Stretch, {C->Ahead}});
      }
      --C->Ahead;
    }
  }
}

void Tile::burst(uint64_t Limit) {
  unsigned Ready = getReady();
  if (Input.isListening() && (getActive() & SupervisorMask) && !IsReplaying)
    return;
  if (Moving.Cycles) {
    // All but the last cycle of a delay can pass at once.
    if (!Ready && !Moving.Sends) {
      uint64_t Idle = std::min<uint64_t>(Moving.Cycles - 1, Limit - Cycle);
      Moving.Cycles -= Idle;
      Cycle += Idle;
    }
    return;
  }
  if (getBreaking() & Ready)
    return;
  // A burst would run past the end of a loop that has triggered a watch.
  if (!Watches.empty() && any_of(Contexts, [&](const Context &C) {
        return C.WatchHit && (Ready & C.mask());
      }))
    return;
  if (isChannelOn(InstructionChannel))
    Mem.forgetCode(Csr[scsr::DBG_IBRK0_PC]);

  InBurst = true;
  Context &First = Contexts[countr_zero(Ready)];
  if (Ready == First.mask() && (First.isWorker() || !Live) && !First.Ahead)
    runAlone(First, Limit);
  else if (Engine == Simulator::Engine::IpuModel)
    runAhead(Ready, Limit);
  else
    runInTurn(Ready, Limit);
  InBurst = false;
  // Whatever ended the burst happens again in its slot.
  Pending.Type = Exception::NONE;
}

//===----------------------------------------------------------------------===//
// Single cycles
//===----------------------------------------------------------------------===//

void Tile::clock(bool WithSupervisor) {
  Context &C = getSlotOwner(Cycle % NumWorkers);
  bool Issues = (getReady() & C.mask()) && (WithSupervisor || C.isWorker());
  if (Issues && C.Ahead)
    --C.Ahead;
  else if (Issues && !issue(C))
    return; // An exception uses no cycle, so that resuming changes no timing.
  if (Log && !WithSupervisor)
    Log->append(*this, {Entry::Stall});
  if (Moving.Cycles && WithSupervisor)
    continueTransfer();
  ++Cycle;
  pollSync();
}

bool Tile::matchesInstructionBreak(const Context &C) const {
  uint32_t Control = Csr[scsr::DBG_IBRK0_CTL];
  if (!isChannelOn(InstructionChannel) || C.PC != Csr[scsr::DBG_IBRK0_PC])
    return false;
  if (!C.isWorker())
    return scsr::DBG_IBRK0_CTL_ENS.get(Control);
  return scsr::DBG_IBRK0_CTL_ENW.get(Control) &&
         (!scsr::DBG_IBRK0_CTL_EVM.get(Control) ||
          C.Regs[mreg::VertexBase] == Csr[scsr::DBG_IBRK0_VERT]);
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
  if (isAtBreak(C)) {
    holdHere(C);
    return false;
  }
  bool IsRepeating = C.RepeatCount;
  if (matchesInstructionBreak(C) && !isPassing(C))
    raise(Exception::IBRK);
  if (!Pending && checkTarget("next instruction", C.PC)) {
    const Op *I = Mem.fetch(C.PC);
    if (IsRepeating)
      checkRepeatBody(*I);
    if (BeforeCall)
      checkCallStaysOnTile(*I);
    if (!Pending &&
        (Checkers ? Checkers.issue(*this, C, I) : I->Run(*this, C, I, 1)) &&
        !Pending)
      Pending = findProblem(Arch, I->Word, Mem.readWord(C.PC + 4), &C);
  }
  if (Stops.PassAt[C.Id])
    endPass(C);
  Branches.commit();
  std::optional<unsigned> Watch = std::exchange(PendingWatch, {});
  if (Pending) {
    bool IsOwn = isFault(Pending.Type) || Pending.Type == Exception::PBRK1 ||
                 Pending.Type == Exception::PBRK0;
    if (Log && IsOwn)
      Log->append(*this, {Entry::Raise, {C.Id}});
    takeException(C, std::exchange(Pending, {}));
    return false;
  }

  if (Watch && !C.WatchHit) {
    C.WatchHit = Watch;
    C.LoopAtWatchHit = C.getLoop();
  }
  if (IsRepeating)
    C.continueRepeat();
  if (C.isWorker() || !(Syncing || Moving.Cycles))
    retire(C);
  return true;
}

void Tile::retire(Context &C) {
  ++Retired;
  bool HasExited = C.isWorker() && !(Live & C.mask());
  // Holding the break back to the end of a loop makes stopping always safe.
  bool Breaks = (getBreaking() & C.mask()) || C.WatchHit;
  if (Breaks && (!C.RepeatCount || Stops.InLoops) && !HasExited && !IsReplaying)
    hold(C, Exception::RBRK);
}

//===----------------------------------------------------------------------===//
// Supervisor instructions that take time. Once issued, they are not fetched
// again, and the PC stays on them until they retire.
//===----------------------------------------------------------------------===//

void Tile::beginTransfer(Transfer T) {
  Moving = T;
  // A bare `delay` is as likely to stand for work.
  if (T.Sends || T.FinalWrite || Input.isListening())
    Profile.exchanged(Cycle, Cycle + T.Cycles);
}

void Tile::continueTransfer() {
  if (Moving.Sends) {
    uint8_t Control = Csr[scsr::EXCHANGE_CTL] >> scsr::EXCHANGE_CTL_SEV.Shift;
    uint32_t &Delta = Csr[scsr::OUTGOING_DELTA];
    // The instruction has checked the address, but a debugger can change it.
    uint32_t Address = Csr[scsr::OUTGOING_BASE] + Delta;
    if ((Control & (SendEast | SendWest)) && Arch.contains(Address, 4))
      Sent.add({Cycle, Mem.readWord(Address), Address, Control,
                Checkers ? Checkers.send(*this, Address & ~3) : nullptr});
    Delta += Control & Send64 ? 8 : 4;
    Delta &= scsr::OUTGOING_DELTA_ADDR.mask();
  }
  if (--Moving.Cycles)
    return;
  if (Moving.FinalWrite)
    put(getSupervisor(), Moving.FinalWrite->first, Moving.FinalWrite->second);
  getSupervisor().PC += Moving.Size;
  retire(getSupervisor());
}

void Tile::finishSync() {
  Syncing.reset();
  Csr[scsr::INCOMING_DELTA] = Csr[scsr::INCOMING_SINIT];
  getSupervisor().PC += 4;
  retire(getSupervisor());
}

void Tile::pollSync() {
  if (Syncing == SyncZone::RECV) {
    if (std::exchange(Csr[scsr::INCOMING_DCOUNT], 0))
      warn("the program waited for data from the host, which is not "
           "simulated; nothing was delivered");
    finishSync();
  } else if (Syncing == SyncZone::ANS && !Csr[scsr::ANS_DCOUNT]) {
    if (!Live && Cycle < AnswerCycle) {
      Profile.waited(Cycle, AnswerCycle, AnswerCycle);
      Cycle = AnswerCycle;
    }
    finishSync();
  } else if (Syncing == SyncZone::LOCAL && !Live) {
    finishSync();
  }
}

void Tile::answerBarriers(uint32_t Count) {
  Csr[scsr::ANS_DCOUNT] = SaturatingAdd(Csr[scsr::ANS_DCOUNT], Count);
  AnswerCycle = std::max(AnswerCycle, Cycle + 1);
  Answer = scsr::SSR_LC.get(Csr[scsr::SSR]);
}

std::pair<uint64_t, bool> Tile::getArrival() const {
  if (Csr[scsr::ANS_DCOUNT])
    return {AnswerCycle, Answer};
  return {std::max(Cycle, AnswerCycle), scsr::SSR_LC.get(Csr[scsr::SSR])};
}

void Tile::passBarrier(uint64_t When, bool Consensus, uint64_t Typical) {
  // Words go on arriving while a tile waits.
  if (!Csr[scsr::ANS_DCOUNT] && !IsReplaying)
    Input.catchUpTo(*this, When);
  if (Log)
    Log->add(*this, {Entry::Barrier, {When, Consensus, Typical}});
  if (Csr[scsr::ANS_DCOUNT]) {
    --Csr[scsr::ANS_DCOUNT];
    AnswerCycle = When;
    pollSync();
    return;
  }
  Profile.waited(Cycle, When, Typical);
  Cycle = When;
  Csr[scsr::SSR] &= ~scsr::SSR_GC.mask();
  Csr[scsr::SSR] |= scsr::SSR_GC.make(Consensus);
  Input.skipTo(When);
  if (Syncing)
    finishSync();
}

void Tile::publish() {
  if (BeforeCall)
    return;
  // A tile that waits for the others will leave no earlier than they do.
  bool IsSilent =
      !hasProgram() || HasEnded || (Syncing && Syncing != SyncZone::LOCAL);
  if (!Sent.publish(IsSilent ? UINT64_MAX : Cycle))
    warn("a tile sent over a million words between two barriers; a receiver "
         "that lags far behind it may miss some");
}
