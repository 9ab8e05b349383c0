//===-- WrongSteps.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/diagnosis/WrongSteps.h"
#include "ipu/analysis/diagnosis/Counters.h"
#include "ipu/analysis/diagnosis/Trails.h"

using namespace ipu;
using namespace ipu::diagnosis;
using namespace llvm;

/// Each tile that is compared has to be replayed from its start.
static constexpr unsigned MostTiles = 16;

namespace {
class StepFinder {
public:
  /// Short of a hang, it takes more to single a tile out, and less is spent.
  StepFinder(ChipState &Chip, bool IsHang, TileMonitor Monitor)
      : Chip(Chip), IsHang(IsHang), Monitor(Monitor),
        CyclesLeft(1ull << (IsHang ? 34 : 28)) {}

  /// The steps of the first few of \p Tiles, against some of \p Others. It
  /// notes the earliest on the chip.
  Expected<std::vector<WrongStep>> findAll(const TileSet &Tiles,
                                           const TileSet &Others);

private:
  const Landmarks &getLandmarks(unsigned Tile);
  SmallVector<unsigned, 2> choosePeers(unsigned Tile, const TileSet &Others);
  Expected<const Trail *> getTrail(unsigned Tile);
  Stack getStack(unsigned Tile, const HistoryEvent &Event);
  SourceFrame findLine(unsigned Tile, const HistoryEvent &From,
                       SourceFrame Call);
  Expected<std::optional<WrongStep>> find(unsigned Tile,
                                          ArrayRef<unsigned> Peers);
  WrongStep describe(const Trail &Own, unsigned Peer, const Parting &Found);

  ChipState &Chip;
  const bool IsHang;
  const TileMonitor Monitor;
  uint64_t CyclesLeft;
  std::map<const Image *, Landmarks> ByProgram;
  std::map<unsigned, Trail> Trails;
};
} // namespace

const Landmarks &StepFinder::getLandmarks(unsigned Tile) {
  const Image *Program = Chip.Dev.program(Tile).get();
  auto [Entry, IsNew] = ByProgram.try_emplace(Program);
  if (IsNew)
    Entry->second =
        Landmarks::find(*Program, Chip.getUnwinder(Tile)->getSymbolizer());
  return Entry->second;
}

/// Another IPU may rightly have barriers of its own, so its tiles come last.
SmallVector<unsigned, 2> StepFinder::choosePeers(unsigned Tile,
                                                 const TileSet &Others) {
  unsigned First = alignDown(Tile, Chip.Dev.spec().TilesPerIPU);
  TileSet IPU = TileSet::range(First, First + Chip.Dev.spec().TilesPerIPU);
  std::shared_ptr<const Image> Program = Chip.Dev.program(Tile);
  SmallVector<unsigned, 2> Peers;
  for (const TileSet &Choice : {Others & IPU, Others - IPU}) {
    for (unsigned Other : Choice)
      if (Peers.size() != 2 && Other != Tile &&
          Chip.Dev.program(Other) == Program)
        Peers.push_back(Other);
    if (!Peers.empty() || !IsHang)
      break;
  }
  return Peers;
}

Expected<const Trail *> StepFinder::getTrail(unsigned Tile) {
  auto [Entry, IsNew] = Trails.try_emplace(Tile, Trail{Tile});
  uint64_t Cycles = Chip.Dev.simulation()->counts(Tile).Cycles;
  if (IsNew && Cycles <= CyclesLeft) {
    CyclesLeft -= Cycles;
    const TileStatus &Status = Chip.status(Tile);
    Trail &New = Entry->second;
    New.HasExited = Status.State == TileState::Exited && !Status.Killed;
    New.HasReturned = New.HasExited &&
                      !Chip.getStack(Tile, SupervisorContext).findUsersFrame();
    if (Error E = New.read(*Chip.Dev.history(), getLandmarks(Tile),
                           [&] { return Monitor(Tile); }))
      return E;
  }
  return &Entry->second;
}

Stack StepFinder::getStack(unsigned Tile, const HistoryEvent &Event) {
  HistoryReader Reader(*Chip.Dev.history(), Tile, Event);
  std::shared_ptr<const Unwinder> Program = Chip.getUnwinder(Tile);
  return {getBacktrace(*Program, Event.PC, Reader), Program};
}

/// A call that the compiler has merged with others has no line. The way to it,
/// which \p From is at the end of, has.
SourceFrame StepFinder::findLine(unsigned Tile, const HistoryEvent &From,
                                 SourceFrame Call) {
  constexpr unsigned LongestWay = 1000;
  auto CanGoOn = [] { return Error::success(); };
  HistoryEvents Events(*Chip.Dev.history(), Tile, CanGoOn);
  Events.restart(From.At, {{}, {}, /*Traced=*/1u << From.Context});
  const Symbolizer &Symbols = Chip.getUnwinder(Tile)->getSymbolizer();
  for (unsigned Left = LongestWay; Left && !Call.Location->Line; --Left) {
    auto Event = expectedToOptional(Events.next());
    if (!Event || !*Event)
      break;
    for (const SourceLocation &L : Symbols.lookUp((*Event)->PC))
      if (L.Line && L.Function == Call.Location->Function)
        Call.Location = &L;
  }
  return Call;
}

/// The visit of the same landmark that is next before \p Index, or else after.
static const HistoryEvent *findOtherTurn(const Trail &Own, size_t Index) {
  ArrayRef<Trail::Visit> Visits = Own.Visits;
  auto IsSame = [&](const Trail::Visit &V) {
    return V.Event.PC == Visits[Index].Event.PC;
  };
  for (const Trail::Visit &V : reverse(Visits.take_front(Index)))
    if (IsSame(V))
      return &V.Event;
  const auto *Later = find_if(Visits.drop_front(Index + 1), IsSame);
  return Later == Visits.end() ? nullptr : &Later->Event;
}

WrongStep StepFinder::describe(const Trail &Own, unsigned Peer,
                               const Parting &Found) {
  const Landmarks &Code = getLandmarks(Own.Tile);
  WrongStep Step;
  Step.Kind = Found.Kind;
  Step.Tile = Own.Tile;
  Step.Peer = Peer;
  Step.Fork = Own.Visits[Found.Fork].Event;
  Step.Passed = Own.Visits[Found.Fork].Barriers;
  Step.IsIndirect =
      Code.Marks.at(Step.Fork.PC).I.Form->is(InstructionRole::JumpIndirect);
  Step.IsExchange = Code.Barriers.at(Found.Barrier.PC).IsExchange;

  const Stack AtFork = getStack(Own.Tile, Step.Fork);
  const unsigned Visitor = Found.Kind == WrongStep::Missed ? Peer : Own.Tile;
  const Stack AtBarrier = getStack(Visitor, Found.Barrier);
  Step.Program = AtFork.Program;
  Step.ForkPlace = AtFork.where();
  Step.Barrier = AtBarrier.where();
  for (const SourceFrame &Frame : AtBarrier.Frames)
    if (Frame.Location->Function == Step.ForkPlace.Location->Function) {
      Step.Barrier = Frame;
      break;
    }
  Step.Barrier = findLine(Visitor, Found.Barrier, Step.Barrier);
  Step.ForkPlace = findLine(Own.Tile, Step.Fork, Step.ForkPlace);

  VariableIndex Variables(*Chip.Dev.program(Own.Tile));
  Step.Counters =
      findCounters(*Chip.Dev.history(), Own.Tile, *Step.Program, Variables,
                   Step.Fork, findOtherTurn(Own, Found.Fork));
  return Step;
}

/// Tiles may have different roles, so it has to be the same for all \p Peers.
Expected<std::optional<WrongStep>> StepFinder::find(unsigned Tile,
                                                    ArrayRef<unsigned> Peers) {
  Expected<const Trail *> Own = getTrail(Tile);
  if (!Own)
    return Own.takeError();
  auto GetPassed = [&](const Parting &P) {
    return (*Own)->Visits[P.Fork].Barriers;
  };
  std::optional<Parting> Agreed;
  unsigned Closest = 0;
  for (unsigned Peer : Peers) {
    Expected<const Trail *> Other = getTrail(Peer);
    if (!Other)
      return Other.takeError();
    std::optional<Parting> Found =
        findParting(*Chip.Dev.history(), getLandmarks(Tile), **Own, **Other);
    if (!Found || (Agreed && (GetPassed(*Found) != GetPassed(*Agreed) ||
                              Found->Surplus != Agreed->Surplus)))
      return std::nullopt;
    if (!Agreed || Agreed->Fork < Found->Fork) {
      Agreed = Found;
      Closest = Peer;
    }
  }
  // The very next barrier might make up for it.
  bool Waits = Chip.status(Tile).State == TileState::Waiting;
  if (!IsHang && (*Own)->Barriers.size() <= GetPassed(*Agreed) + Waits)
    return std::nullopt;
  return describe(**Own, Closest, *Agreed);
}

Expected<std::vector<WrongStep>> StepFinder::findAll(const TileSet &Tiles,
                                                     const TileSet &Others) {
  std::vector<WrongStep> Steps;
  if (!Chip.Dev.history() || !Chip.Dev.simulation())
    return Steps;
  unsigned Count = 0;
  for (unsigned Tile : Tiles &Chip.Request.Tiles) {
    if (Count++ == MostTiles)
      break;
    SmallVector<unsigned, 2> Peers = choosePeers(Tile, Others);
    if (Peers.size() < (IsHang ? 1 : 2) || getLandmarks(Tile).Marks.empty())
      continue;
    if (errorToBool(Chip.Dev.history()->positions(Tile).takeError())) {
      Chip.WantsHistory = true;
      break;
    }
    Expected<std::optional<WrongStep>> Step = find(Tile, Peers);
    if (!Step)
      return Step.takeError();
    if (*Step)
      Steps.push_back(std::move(**Step));
  }
  for (const WrongStep &Step : Steps)
    if (!Chip.FirstWrongStep || Step.Passed < Chip.FirstWrongStep->Passed)
      Chip.FirstWrongStep = Step;
  return Steps;
}

/// Whether \p D, which was found from branches alone, is about \p Step.
static bool explains(const Detour &D, const WrongStep &Step) {
  if (Step.IsIndirect || D.Kind == Detour::Branched)
    return false;
  return D.Kind != Detour::Skipped ||
         describeFrame(D.Place) == describeFrame(Step.ForkPlace);
}

Error diagnosis::explainHang(ChipState &Chip, const WaitGraph &Waits,
                             TileDetours &Detours, TileMonitor Monitor) {
  TileSet Suspects = Waits.Deserters | Waits.Strays | Waits.LeftBehind;
  for (unsigned Tile : make_first_range(Detours))
    Suspects.insert(Tile);
  Expected<std::vector<WrongStep>> Steps =
      StepFinder(Chip, /*IsHang=*/true, Monitor)
          .findAll(Suspects, Waits.Majority - Suspects);
  // Otherwise the tiles that were compared would seem to differ from the rest.
  if (!Steps || Suspects.size() > MostTiles)
    return Steps.takeError();
  for (const WrongStep &Step : *Steps) {
    auto Known = Detours.find(Step.Tile);
    if (Known != Detours.end() && explains(Known->second, Step))
      continue;
    if (Step.Kind != WrongStep::Missed && Known != Detours.end() &&
        Known->second.isSkip())
      Detours.erase(Known);
    if (Step.Kind == WrongStep::Missed)
      Detours.insert_or_assign(Step.Tile,
                               Detour{Step.IsExchange ? Detour::MissedExchange
                                                      : Detour::MissedBarrier,
                                      Step.Barrier});
  }
  return Error::success();
}

Error diagnosis::findSkew(ChipState &Chip, const Diagnosis &D,
                          TileMonitor Monitor) {
  if (D.Result == Verdict::Exited || D.Result == Verdict::Hang ||
      !Chip.Dev.tilesIn(TileState::Running).empty())
    return Error::success();
  TileSet Loaded = Chip.Dev.tiles() - Chip.Dev.tilesIn(TileState::Idle);
  TileSet Odd = Chip.Request.Tiles & Loaded;
  if (Odd.size() > MostTiles)
    for (const Finding &F : D.Findings)
      if (F.Tiles.size() > MostTiles)
        Odd -= F.Tiles;
  if (Odd.size() > MostTiles)
    Odd = Odd & D.Suspects;
  TileSet Others = Loaded - Odd;
  return StepFinder(Chip, /*IsHang=*/false, Monitor)
      .findAll(Odd, Others.size() > Odd.size() ? Others : Loaded)
      .takeError();
}
