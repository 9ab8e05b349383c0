//===-- Replay.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Between two entries the tile runs as it did the first time, in bursts. A
// burst ends at each instruction that the probe wants, which is then issued by
// itself.

#include "ipu/sim/history/Replay.h"
#include "ipu/sim/debug/Breaks.h"
#include "ipu/sim/debug/Watches.h"
#include "ipu/sim/exchange/Sync.h"
#include "ipu/sim/exchange/Transfers.h"
#include "ipu/sim/guard/Guards.h"
#include "ipu/sim/history/Edits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

Replay::Replay(Tile &T, const Journal &Log, const Probe &Wanted, Listener Hear)
    : T(T), Log(Log), Wanted(Wanted), Hear(Hear), OwnWatches(T.Debug.Watches),
      Unpaused(T.History.IsFollowing, true) {
  std::vector<Simulator::Watch> Watches;
  for (const Probe::Watch &W : Wanted.Watches)
    Watches.push_back({W.Address, W.Size, W.Loads, W.Stores});
  if (!Watches.empty() || !OwnWatches.empty())
    setWatches(T, std::move(Watches));
  swapBorrowed();
}

Replay::~Replay() {
  swapBorrowed();
  if (!Wanted.Watches.empty() || !OwnWatches.empty())
    setWatches(T, std::move(OwnWatches));
}

/// A tile at rest shows its own code, and one that runs needs what ran.
void Replay::swapBorrowed() {
  for (auto &[Address, Word] : T.History.Mark.Borrowed) {
    uint32_t Other = T.Mem.readWord(Address);
    T.Mem.writeWord(Address, std::exchange(Word, Other));
  }
}

Replay::Outcome Replay::run(const Position &Bound, Manner How) {
  HeedsCheckers = How == AmongOthers && T.Checkers;
  Bookmark &Mark = T.History.Mark;
  // Moments cannot tell apart the places within a cycle.
  Moment Latest = Bound.Offset == UINT64_MAX ? Bound.When : Position().When;
  // Whether its sender is far enough by then depends on the order of the tiles.
  auto IsForNextEpoch = [&](const Entry &E) {
    return How == AmongOthers && E.Kind == Entry::Receive &&
           E.Stamp >= Bound.Cycle;
  };
  while (!HasStopped) {
    if (Mark.Offset == Log.end())
      return Ended;
    Entry E = Log.read(Mark);
    uint64_t Limit = Bound.Cycle;
    if (Mark.Latest.Phase >= Latest.Phase)
      Limit = std::min(Limit, Latest.Cycle);
    runCycles(std::min(Limit, E.Stamp));
    if (HasStopped)
      break;
    if (T.Cycle < E.Stamp)
      return Arrived;

    if (Mark.Offset >= Bound.Offset || Latest < Mark.getMoment(E) ||
        IsForNextEpoch(E))
      return Arrived;
    if (E.hasWords() && applyRun(E, [&](const Entry &Word) {
          return Word.Stamp <= std::max(Limit, T.Cycle) &&
                 Word.Next - 4 < Bound.Offset &&
                 !(Latest < Mark.getMoment(Word)) && !IsForNextEpoch(Word) &&
                 !(How == AmongOthers && mustWait(Word));
        }))
      continue;
    if (How == AmongOthers && mustWait(E))
      return Waiting;
    apply(E);
    if (How == ThroughBarrier && E.Kind == Entry::Barrier)
      return Arrived;
  }
  return Stopped;
}

bool Replay::mustWait(const Entry &E) {
  if (E.Kind == Entry::Receive) {
    T.History.AwaitedWord = E.getArrival();
    return T.Exchange.Stalled = getAwaitedSender(T).has_value();
  }
  return T.History.AwaitsBarrier = E.Kind == Entry::Barrier;
}

/// Returns false if \p Contexts must go one instruction at a time.
bool Replay::prepareBurst(unsigned Contexts) {
  if (Contexts & Wanted.Traced)
    return false;
  for (uint32_t Address : Wanted.Breaks)
    T.Mem.forgetCode(Address);
  return true;
}

void Replay::runCycles(uint64_t Limit) {
  while (T.Cycle < Limit && !HasStopped) {
    // Only a program that has read the debugger's registers gets here.
    if (!T.getActive()) {
      T.Cycle = Limit;
      return;
    }
    if (T.Cycle >= T.Profile.nextSample())
      T.takeSample();
    uint64_t Pause = std::min(Limit, T.Profile.nextSample());
    if (prepareBurst(T.getReady()))
      T.burst(Pause);
    if (T.Cycle == Pause)
      continue;
    // The first time, it had caught up with its senders here.
    if (T.Exchange.Input.isListening() &&
        (T.getActive() & Tile::SupervisorMask))
      T.Exchange.Input.skipTo(T.Cycle);
    Context &C = T.Contexts[T.getSlotOwner(T.Cycle % NumWorkers)];
    issue(C, [&] { T.clock(/*WithSupervisor=*/true); });
  }
}

HistoryEvent Replay::makeEvent(HistoryEvent::EventKind Kind,
                               const Context &C) const {
  return {Kind, T.getPosition(), C.Id, C.PC, C.Regs[mreg::SP], C.getLoop()};
}

void Replay::report(const HistoryEvent &Event) { HasStopped |= !Hear(Event); }

void Replay::askCheckers(Context &C) {
  if (HeedsCheckers && !HasStopped)
    HasStopped = T.Checkers.stopsBefore(T, C);
}

bool Replay::isWanted(const Context &C) const {
  return (Wanted.Traced & C.mask()) || is_contained(Wanted.Breaks, C.PC);
}

/// \p Run takes the next slot of \p C, in which it may issue.
void Replay::issue(Context &C, function_ref<void()> Run) {
  if ((Wanted.empty() && !HeedsCheckers) || !(T.getReady() & C.mask()))
    return Run();
  HistoryEvent Event = makeEvent(HistoryEvent::Issue, C);
  if (isWanted(C))
    report(Event);
  askCheckers(C);
  if (HasStopped)
    return;

  unsigned Live = T.Live;
  T.History.LastLoad = T.History.LastStore = {};
  Run();
  C.WatchHit.reset();
  Event.Kind = HistoryEvent::Launch;
  if (T.Live & ~Live & Wanted.Launched)
    report(Event);
  Event.Kind = HistoryEvent::Exit;
  if (Live & ~T.Live & Wanted.Traced)
    report(Event);
  Event.Kind = HistoryEvent::Load;
  reportAccess(Event, T.History.LastLoad);
  Event.Kind = HistoryEvent::Store;
  reportAccess(Event, T.History.LastStore);
}

void Replay::reportAccess(HistoryEvent Event,
                          const HistoryState::Access &Bytes) {
  Event.Address = Bytes.Address;
  Event.Size = Bytes.Size;
  Event.Changed = Bytes.Changed;
  bool IsLoad = Event.Kind == HistoryEvent::Load;
  bool IsEdit = Event.Kind == HistoryEvent::Edit;
  for (const Probe::Watch &W : Wanted.Watches) {
    unsigned Watched = 0;
    for (unsigned Byte = 0; Byte != Bytes.Size; ++Byte)
      Watched |= (Bytes.Address + Byte - W.Address < W.Size) << Byte;
    if (!IsLoad && W.OnlyChanges)
      Watched &= Bytes.Changed;
    if (Watched && (IsLoad ? W.Loads : W.Stores) && (W.Edits || !IsEdit)) {
      Event.WatchId = W.Id;
      report(Event);
    }
  }
}

/// Applies several words of a run at once, if nothing could tell.
bool Replay::applyRun(const Entry &First,
                      function_ref<bool(const Entry &)> IsDue) {
  const uint32_t Address = First.Operands[0];
  auto IsPlain = [&](uint32_t Count) {
    Entry Last = First.skip(Count - 1);
    uint32_t Cycles = Last.Stamp - std::min(T.Cycle, Last.Stamp);
    std::optional<Image::Range> Source =
        Cycles ? findSource(T, Cycles) : Image::Range{0, 0};
    return Cycles <= countQuietCycles(T) && Source &&
           (Address >= Source->End || Address + 4 * Count <= Source->Begin) &&
           !findWatch(T, Address, 4 * Count, /*IsStore=*/true) && IsDue(Last);
  };
  uint32_t Count = movesRuns(T) ? First.countWords() : 1;
  if (First.skip(1).Stamp > T.Cycle)
    Count = std::min(Count, countQuietCycles(T) + 1);
  while (Count > 1 && !IsPlain(Count))
    Count /= 2;
  if (Count == 1)
    return false;

  Entry Last = First.skip(Count - 1);
  T.Mem.write(Address,
              arrayRefFromStringRef(First.Bytes.take_front(4 * Count)));
  noteDebuggerWrites(T, {Address, Address + 4 * Count});
  runCycles(Last.Stamp);
  if (Last.Kind == Entry::Receive) {
    T.Exchange.Input.replay(T, Count, Last.getArrival().Cycle);
    T.Profile.received(Last.getArrival().Source, 4 * Count);
  }
  T.NewExceptions = 0;
  T.History.Mark.pass(Last);
  return true;
}

void Replay::applyWord(HistoryEvent Event, const Entry &E) {
  uint32_t Word = support::endian::read32le(E.Bytes.data());
  Event.Address = E.Operands[0];
  HistoryState::Access Bytes =
      E.Kind == Entry::Host
          ? T.describeStore(Event.Address + E.Operands[2], E.Operands[3],
                            Word >> 8 * E.Operands[2])
          : T.describeStore(Event.Address, 4, Word);
  T.Mem.writeWord(Event.Address, Word);
  noteDebuggerWrite(T, Event.Address, Word);
  reportAccess(Event, Bytes);
}

void Replay::applyHolds(unsigned Mask) {
  T.clearExceptions(T.Excepted & ~Mask);
  for (Context &C : T.Contexts)
    if (Mask & ~T.Excepted & C.mask())
      hold(T, C, Exception::RBRK);
}

void Replay::applyRaise(Context &C) {
  HistoryEvent Event = makeEvent(HistoryEvent::Issue, C);
  if (isWanted(C)) {
    std::optional<Instruction> I =
        decode(T.Arch.isExecutable(C.PC) ? T.Mem.readWord(C.PC) : UINT32_MAX);
    if (!I || I->opcode() != Opcode::TRAP_z)
      Event.Kind = HistoryEvent::Fault;
    report(Event);
  }
  askCheckers(C);
  if (HasStopped)
    return;
  SaveAndRestore Scope(T.History.RepeatsRaise, true);
  T.issue(C);
}

/// The sender has passed the word already, perhaps with no checker on.
static SendLog::Shadow findShadow(const Tile &T, const Arrival &Word) {
  const SendLog *Sender = getPeerLog(T, Word.Source, Word.SentIn);
  SendLog::Cursor Guess;
  SendLog::Run Sent =
      Sender ? Sender->findFrom(Word.SentIn, Guess) : SendLog::Run();
  return Sent.Shadows && Sent.Cycle == Word.SentIn ? *Sent.Shadows : nullptr;
}

void Replay::apply(const Entry &E) {
  auto [First, Second, Third, Fourth, Fifth, Sixth] = E.Operands;
  HistoryEvent Event = makeEvent(HistoryEvent::Edit, T.getSupervisor());
  switch (E.Kind) {
  case Entry::Holds:
    applyHolds(First);
    break;
  case Entry::Edit:
    applyEdit(T, First, Second, Third);
    if (First < NumContexts && Second < Context::Sink)
      T.Checkers.defineRegister(First, Second);
    break;
  case Entry::Write:
    applyWord(Event, E);
    T.Checkers.defineMemory(First, 4);
    break;
  case Entry::Host:
    applyWord(makeEvent(HistoryEvent::FromHost, T.Contexts[Second]), E);
    T.Checkers.defineMemory(First + Third, Fourth);
    break;
  case Entry::Borrow:
    swapBorrowed();
    T.History.Mark.pass(E);
    return swapBorrowed();
  case Entry::Raise: {
    Context &C = T.Contexts[First];
    applyRaise(C);
    if (HasStopped)
      return;
    if (Hear && !isFault(C.Stop.Type))
      report(makeEvent(C.Stop.Type == Exception::PBRK0
                           ? HistoryEvent::Trap
                           : HistoryEvent::SystemCall,
                       C));
    break;
  }
  case Entry::Fail:
    T.Csr[scsr::CTXT_STS] = Third;
    T.takeException(T.Contexts[First], {Exception(Second), E.Bytes.str(),
                                        FaultKind(E.Operands[4])});
    break;
  case Entry::Stall: {
    Context &C = T.Contexts[T.getSlotOwner(T.Cycle % NumWorkers)];
    auto Run = [&] { T.clock(/*WithSupervisor=*/false); };
    C.isWorker() ? issue(C, Run) : Run();
    if (T.Cycle == E.Stamp && HasStopped)
      return;
    break;
  }
  case Entry::Receive: {
    Arrival New = E.getArrival();
    Event.Kind = HistoryEvent::Receive;
    Event.At.When.Cycle = std::max(Event.At.When.Cycle, New.Cycle);
    Event.Sender = New.Source;
    Event.SentFrom = New.SentFrom;
    Event.SentIn = New.SentIn;
    applyWord(Event, E);
    T.Exchange.Input.replay(T, 1, New.Cycle);
    T.Profile.received(New.Source, 4);
    if (T.Checkers)
      T.Checkers.receive(T, New.Address & ~3, findShadow(T, New));
    break;
  }
  case Entry::Barrier:
    sim::passBarrier(T, First, Second, Third, Fourth);
    publish(T);
    trimSent(T, First, Fourth);
    T.History.AwaitsBarrier = T.Exchange.Stalled = false;
    break;
  case Entry::Follow:
  case Entry::Phase:
  case Entry::End:
    break;
  }
  T.NewExceptions = 0;
  T.History.Mark.pass(E);
}
