//===-- Trails.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/diagnosis/Trails.h"
#include "llvm/ADT/MapVector.h"
#include <set>

using namespace ipu;
using namespace ipu::diagnosis;
using namespace llvm;

Error Trail::read(History &Hist, const Landmarks &Code,
                  HistoryEvents::Check CanGoOn) {
  constexpr size_t MostEvents = 250000;
  Expected<std::vector<Position>> Now = Hist.positions(Tile);
  if (!Now)
    return Now.takeError();
  Probe Wanted;
  append_range(Wanted.Breaks, make_first_range(Code.Marks));
  append_range(Wanted.Breaks, make_first_range(Code.Barriers));
  append_range(Wanted.Breaks, Code.SitOuts);
  HistoryEvents Events(Hist, Tile, CanGoOn);
  Events.restart(Now->front(), std::move(Wanted));

  std::vector<HistoryEvent> Passed;
  while (true) {
    std::optional<HistoryEvent> Event;
    if (Error E = Events.next().moveInto(Event))
      return E;
    if (!Event)
      break;
    if (Passed.size() == MostEvents || is_contained(Code.SitOuts, Event->PC))
      return Error::success();
    if (Event->Kind == HistoryEvent::Issue &&
        Event->Context == SupervisorContext)
      Passed.push_back(*Event);
  }
  if (Events.getFrontier().Cycle)
    return Error::success();

  for (const HistoryEvent &Event : reverse(Passed)) {
    // A tile that was stopped as it waited issues its `sync` again.
    if (!Barriers.empty() && Event.PC == Barriers.back().PC &&
        Event.At.QuietSince == Barriers.back().At.QuietSince)
      continue;
    if (Code.Marks.count(Event.PC))
      Visits.push_back({Event, unsigned(Barriers.size())});
    if (Code.Barriers.count(Event.PC))
      Barriers.push_back(Event);
  }
  return Error::success();
}

namespace {
/// A place in a trail.
class Reader {
public:
  Reader(const Landmarks &Code, const Trail &Along) : Along(Along), Code(Code) {
    locate();
  }

  bool atEnd() const { return Next == Along.Visits.size(); }
  void advance() {
    ++Next;
    locate();
  }
  /// Notes that both tiles have come to this visit, and passes it.
  void passTogether() {
    Fork = Next;
    advance();
  }
  void passBeyond(const Reader &Ended);

  const Trail::Visit &getFork() const { return Along.Visits[*Fork]; }
  unsigned countSinceFork() const {
    return (atEnd() ? Along.Barriers.size() : Along.Visits[Next].Barriers) -
           getFork().Barriers;
  }
  const HistoryEvent &getBarrier(unsigned SinceFork) const {
    return Along.Barriers[getFork().Barriers + SinceFork];
  }

  const Trail &Along;
  /// The last visit that both tiles made.
  std::optional<size_t> Fork;
  /// Orders the places of tiles that have parted. At the end of the trail, it
  /// stays that of the last visit.
  std::vector<unsigned> Progress;

private:
  struct Call {
    const Landmark *Mark;
    uint32_t SP;
  };

  void locate();

  const Landmarks &Code;
  size_t Next = 0;
  /// The latest landmark of each call that is under way, outermost first.
  SmallVector<Call> Path;
};

class Comparison {
public:
  Comparison(History &Hist, const Landmarks &Code, const Trail &Own,
             const Trail &Peer)
      : Hist(Hist), Code(Code), Own(Code, Own), Peer(Code, Peer) {}

  std::optional<Parting> run();

private:
  uint32_t readWay(const Reader &Tile) const;
  Parting describe() const;
  std::optional<Parting> judgeEnd();
  void dropMadeUp(std::vector<Parting> &All) const;

  History &Hist;
  const Landmarks &Code;
  Reader Own, Peer;
};
} // namespace

void Reader::locate() {
  if (atEnd())
    return;
  const HistoryEvent &Event = Along.Visits[Next].Event;
  const Landmark &Mark = Code.Marks.at(Event.PC);
  // Only $sp tells the calls of a recursion apart, and a prologue lowers it
  // too.
  auto Same = find_if(reverse(Path), [&](Call C) {
    return C.Mark->Function == Mark.Function && C.SP == Event.SP;
  });
  if (Same == Path.rend())
    Same = find_if(reverse(Path), [&](Call C) {
      return C.Mark->Function == Mark.Function &&
             (C.SP < Event.SP || !C.Mark->I.Form->is(InstructionRole::Call));
    });
  bool HasTurned = false;
  if (Same != Path.rend()) {
    HasTurned = Mark.IsLoopHead &&
                is_contained(drop_end(Same->Mark->Ranks), Mark.Ranks.back());
    Path.erase(std::prev(Same.base()), Path.end());
  }
  Path.push_back({&Mark, Event.SP});

  Progress.clear();
  for (Call C : Path) {
    Progress.push_back(C.Mark->Function);
    append_range(Progress, C.Mark->Ranks);
  }
  // The next turn of a loop comes after all of this turn.
  if (HasTurned)
    Progress.back() = UINT_MAX;
}

/// Adds the landmarks that may follow \p From in this turn of its loops, or
/// beyond them.
static void addAhead(const Landmarks &Code, const Landmark &From,
                     std::set<uint32_t> &To) {
  // Each comes with the rank of the outermost loop that has turned on the way.
  std::set<std::pair<uint32_t, unsigned>> Seen;
  SmallVector<std::pair<const Landmark *, unsigned>> Due = {{&From, UINT_MAX}};
  while (!Due.empty()) {
    auto [Last, Turned] = Due.pop_back_val();
    for (uint32_t PC : Last->Next) {
      if (!Seen.emplace(PC, Turned).second)
        continue;
      const Landmark &Mark = Code.Marks.at(PC);
      if (!is_contained(drop_end(Mark.Ranks), Turned))
        To.insert(PC);
      bool Turns = is_contained(drop_end(From.Ranks), Mark.Ranks.back());
      Due.emplace_back(&Mark,
                       Turns ? std::min(Turned, Mark.Ranks.back()) : Turned);
    }
  }
}

/// Goes on to where the tile of \p Ended would meet it, if that went on.
void Reader::passBeyond(const Reader &Ended) {
  std::set<uint32_t> Ahead;
  if (!Ended.Along.HasExited)
    for (Call C : Ended.Path)
      addAhead(Code, *C.Mark, Ahead);
  while (!atEnd() && !(Ended.Progress < Progress &&
                       Ahead.count(Along.Visits[Next].Event.PC)))
    advance();
}

/// A number that tells apart the ways on from the fork, a choice.
uint32_t Comparison::readWay(const Reader &Tile) const {
  const Instruction &I = Code.Marks.at(Tile.getFork().Event.PC).I;
  int32_t Value = HistoryReader(Hist, Tile.Along.Tile, Tile.getFork().Event)
                      .readRegister(I.Operands[0])
                      .value_or(0);
  if (I.Form->is(InstructionRole::JumpIndirect))
    return Value;
  bool TestsSign =
      is_contained({Opcode::BRNEG_mt, Opcode::BRPOS_mt}, I.opcode());
  return TestsSign ? Value < 0 : Value == 0;
}

/// The tiles have been to different numbers of barriers since the fork.
Parting Comparison::describe() const {
  unsigned Mine = Own.countSinceFork(), Theirs = Peer.countSinceFork();
  int Surplus = int(Mine) - int(Theirs);
  if (Mine < Theirs)
    return {WrongStep::Missed, *Own.Fork, Peer.getBarrier(Mine), Surplus};
  return {WrongStep::Extra, *Own.Fork, Own.getBarrier(Theirs), Surplus};
}

/// The ways have not met again. That says nothing of a tile that is only slow.
std::optional<Parting> Comparison::judgeEnd() {
  Own.passBeyond(Peer);
  Peer.passBeyond(Own);
  // Short of a choice or a call, only `exit` can have parted them.
  const Landmark &Fork = Code.Marks.at(Own.getFork().Event.PC);
  if (!Fork.I.Form->is(InstructionForm::Control))
    return std::nullopt;
  if (Fork.IsChoice && readWay(Own) == readWay(Peer))
    return std::nullopt;
  unsigned Mine = Own.countSinceFork(), Theirs = Peer.countSinceFork();
  if (Mine != Theirs) {
    const Reader &Fewer = Mine < Theirs ? Own : Peer;
    // A call of `exit` is a cause by itself, unless a choice has led to it.
    bool IsThrough =
        !Fewer.atEnd() ||
        (Fork.IsChoice ? Fewer.Along.HasExited : Fewer.Along.HasReturned);
    return IsThrough ? std::optional(describe()) : std::nullopt;
  }
  if (!Mine)
    return std::nullopt;
  BarrierSite A = Code.Barriers.at(Own.getBarrier(Mine - 1).PC);
  BarrierSite B = Code.Barriers.at(Peer.getBarrier(Mine - 1).PC);
  if (A.Zone == B.Zone && A.IsExchange == B.IsExchange)
    return std::nullopt;
  return Parting{WrongStep::Other, *Own.Fork, Own.getBarrier(Mine - 1), 0};
}

/// Lets neighbours that make up for each other cancel. The commonest pair of
/// landmarks goes first, since a habit of the program's is no mistake.
void Comparison::dropMadeUp(std::vector<Parting> &All) const {
  auto GetKey = [&](const Parting &A, const Parting &B) {
    return std::pair(Own.Along.Visits[A.Fork].Event.PC,
                     Own.Along.Visits[B.Fork].Event.PC);
  };
  while (true) {
    MapVector<std::pair<uint32_t, uint32_t>, unsigned> Pairs;
    for (size_t N = 1; N < All.size(); ++N)
      if (All[N - 1].Kind != All[N].Kind)
        ++Pairs[GetKey(All[N - 1], All[N])];
    if (Pairs.empty())
      return;
    auto Commonest = max_element(Pairs, less_second())->first;
    std::vector<Parting> Left;
    for (Parting Next : All) {
      while (Next.Surplus && !Left.empty() && Left.back().Kind != Next.Kind &&
             GetKey(Left.back(), Next) == Commonest) {
        int Unit = Next.Surplus < 0 ? -1 : 1;
        Next.Surplus -= Unit;
        if (!(Left.back().Surplus += Unit))
          Left.pop_back();
      }
      if (Next.Surplus)
        Left.push_back(Next);
    }
    All = std::move(Left);
  }
}

std::optional<Parting> Comparison::run() {
  std::vector<Parting> All;
  while (!Own.atEnd() && !Peer.atEnd()) {
    if (Own.Progress != Peer.Progress) {
      (Own.Progress < Peer.Progress ? Own : Peer).advance();
      continue;
    }
    if (Own.Fork && Own.countSinceFork() != Peer.countSinceFork())
      All.push_back(describe());
    Own.passTogether();
    Peer.passTogether();
  }
  dropMadeUp(All);
  if (!All.empty())
    return All.front();
  return Own.Fork ? judgeEnd() : std::nullopt;
}

std::optional<Parting> diagnosis::findParting(History &Hist,
                                              const Landmarks &Code,
                                              const Trail &Own,
                                              const Trail &Peer) {
  return Comparison(Hist, Code, Own, Peer).run();
}
