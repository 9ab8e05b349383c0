//===-- HistoryTest.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Going back in time, on a program whose workers race and whose tiles exchange.

#include "ipu-test/unit/sim/Rig.h"
#include "ipu/access/ReverseRun.h"
#include "ipu/access/simulated/SimulatedDevice.h"
#include "ipu/sim/history/DeviceHistory.h"
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

using namespace ipu;
using namespace ipu::test;
using llvm::cantFail;

namespace {

constexpr unsigned NumTiles = 3, Rounds = 3, Turns = 3, Iterations = 70;
/// The workers race on Shared. Each adds to its own word of Sums. The first two
/// words go to the next tile's Inbox.
constexpr uint32_t Shared = Data, Sums = Data + 8, Inbox = Data + 64;
constexpr unsigned DataSize = 72;

const Words Workers = {GET_mz(2, wcsr::WSR),
                       AND_mmz(2, 2, 7),
                       SETZI_mz(0, Shared),
                       SETZI_mz(5, Sums),
                       SETZI_mz(4, Turns - 1),
                       /*5*/ LD32_mmmz(1, 0, Zero, 0),
                       MUL_mms(1, 1, 3),
                       ADD_mmm(1, 1, 2),
                       /*8*/ ST32_mmmz(1, 0, Zero, 0),
                       BRNZDEC_mt(4, inKernel(5)),
                       LD32_mmmm(3, 5, Zero, 2),
                       /*11*/ RPT_zz(Iterations, 3),
                       /*12*/ paired(ADD_mms(3, 3, 1)),
                       paired(FNop),
                       /*14*/ paired(ST32_mmmz(3, 0, Zero, 1)),
                       paired(FNop),
                       paired(Nop),
                       paired(FNop),
                       paired(Nop),
                       paired(FNop),
                       /*20*/ SHL_mmz(2, 2, 2),
                       ST32_mmmz(3, 5, 2, 0)};

const Words Supervisors = {SETZI_mz(7, Rounds - 1),
                           GET_mz(6, scsr::TILE_ID),
                           ADD_mms(6, 6, -1),
                           BRPOS_mt(6, inEntry(5)),
                           SETZI_mz(6, NumTiles - 1),
                           /*5*/ SETZI_mz(0, Kernel),
                           SETZI_mz(1, Data),
                           RUNALL_mmz(0, 1, 0),
                           SYNC_z(SyncZone::LOCAL),
                           /*9*/ GET_mz(4, scsr::INCOMING_MUX),
                           PUT_zm(scsr::INCOMING_MUX, 6),
                           SETZI_mz(0, Inbox),
                           PUT_zm(scsr::INCOMING_BASE, 0),
                           PUT_zm(scsr::OUTGOING_BASE, 1),
                           SYNC_z(SyncZone::INTERNAL),
                           DELAY_z(79),
                           SEND_zzz(1, 0, 3),
                           DELAY_z(169),
                           PUT_zm(scsr::INCOMING_MUX, 4),
                           /*19*/ SETZI_mz(2, Inbox),
                           LD32_mmmz(0, 2, Zero, 0),
                           ADD_mmm(0, 0, 6),
                           ST32_mmmz(0, 1, Zero, 0),
                           SETZI_mz(0, SystemCall::Write),
                           SETZI_mz(1, 1),
                           SETZI_mz(3, 4),
                           /*26*/ TRAP_z(SystemCallTrap),
                           BRNZDEC_mt(7, inEntry(5)),
                           SETZI_mz(1, 0),
                           SETZI_mz(0, SystemCall::Exit),
                           TRAP_z(SystemCallTrap)};

const Words Places = {inKernel(5),  inKernel(8),  inKernel(11),
                      inKernel(14), inKernel(20), inEntry(7),
                      inEntry(9),   inEntry(16),  inEntry(19)};

struct Debugged : ChipRun {
  static std::unique_ptr<SimulatedDevice> open(bool IsModel,
                                               sim::DeviceHistory *&Hist) {
    DeviceSpec Spec = cantFail(DeviceSpec::parse("Sim21:tiles=3"));
    Spec.EpochCycles = 700;
    auto Sim = cantFail(Simulator::create(
        {Spec.Arch, 1, NumTiles, 1,
         IsModel ? Simulator::Engine::IpuModel : Simulator::Engine::Sim}));
    Hist = &Sim->getHistory();
    return std::make_unique<SimulatedDevice>(Spec, std::move(Sim));
  }

  Debugged(std::unique_ptr<Device> Opened, sim::DeviceHistory *const &Recorder)
      : ChipRun(*Opened), Owned(std::move(Opened)), Recorder(*Recorder) {
    cantFail(Hist.setHistoryBudget(1 << 26));
    cantFail(Dev.load(All, Rig::link(Supervisors, Workers), {}));
  }
  explicit Debugged(bool IsModel, sim::DeviceHistory *Recorder = nullptr)
      : Debugged(open(IsModel, Recorder), Recorder) {}

  TileSet takeStops() override {
    DeviceEvents Events = Dev.takeEvents();
    Writes += Events.Output.size();
    return Events.Stopped;
  }
  bool cancelled() override { return EpochsLeft-- == 0; }

  Result go(const TileSet &Tiles, RunPlan Plan = {}, unsigned Epochs = ~0u) {
    EpochsLeft = Epochs;
    return cantFail(run(Tiles, Plan, /*SettleCycles=*/1000));
  }
  void finish() {
    Result Last = go(All);
    for (const TileStatus &Status : cantFail(Dev.status(All)))
      for (const ContextStatus &C : Status.Contexts)
        if (C.Live && Status.State != TileState::Exited)
          RC_LOG() << tileStateName(Status.State).str() << " at " << std::hex
                   << C.PC << ": " << describeReason(C) << "\n";
    RC_ASSERT(Last.Kind == Result::Ended);
  }
  Result goBack() {
    return cantFail(ReverseRun(
                        Dev, [](unsigned, auto &) { return true; },
                        [](uint64_t) { return false; })
                        .run(All, 0, std::nullopt, 1000));
  }

  Words read(unsigned Tile, uint32_t Address, unsigned Size) {
    Words Values(Size / 4);
    std::memcpy(Values.data(),
                cantFail(Dev.readMemory(Tile, Address, Size)).data(), Size);
    return Values;
  }
  /// All that the program can see.
  Words state(unsigned Tile) {
    Words State = read(Tile, Data, DataSize);
    llvm::append_range(State, read(Tile, Kernel, 4 * Workers.size()));
    Simulation::Counts Counts = Dev.simulation()->counts(Tile);
    State.insert(State.end(),
                 {uint32_t(Counts.Cycles), uint32_t(Counts.Instructions)});
    TileStatus Status = cantFail(Dev.status(Tile)).front();
    for (auto [C, Context] : llvm::enumerate(Status.Contexts)) {
      State.insert(State.end(),
                   {Context.Live, Context.PC, Context.Loop.pack()});
      for (uint16_t M = 0; M != 8; ++M)
        State.push_back(
            cantFail(Dev.readRegister(Tile, C, {RegisterId::Main, M})).front());
    }
    return State;
  }
  Position position(unsigned Tile) {
    return cantFail(Hist.positions(Tile)).front();
  }

  /// Does one of the things that change how the contexts interleave.
  void meddle(bool MayWrite) {
    unsigned Tile = *rc::gen::inRange(0u, NumTiles);
    uint32_t Place = *rc::gen::elementOf(Places);
    unsigned Context = *rc::gen::inRange(0u, NumContexts);
    switch (*rc::gen::resize(100, rc::gen::inRange(0, 10))) {
    case 0:
      return cantFail(Dev.addBreak(Tile, Place, BreakKind::Trap));
    case 1:
      for (uint32_t Each : Places)
        cantFail(Dev.removeBreak(All, Each, BreakKind::Trap));
      return cantFail(Dev.removeWatch(All, 1));
    case 2:
      cantFail(Dev.removeWatch(Tile, 1));
      return cantFail(Dev.addWatch(
          Tile, {1, *rc::gen::element(Shared, Shared + 4, Inbox), 4}));
    case 3:
      go(Tile, {/*Run=*/0, /*Step=*/1u << Context, AllContexts, true}, 3);
      return;
    case 4:
      go(Tile, {}, 1);
      return;
    case 5:
      if (MayWrite)
        cantFail(Dev.writeMemory(Tile, Shared, {uint8_t(Place)}));
      return;
    case 6:
      return Recorder.takeSnapshots();
    default:
      go(All, {}, *rc::gen::inRange(0u, 4u));
    }
  }
  void clearBreaks() {
    for (unsigned Times = 0; Times != 60; ++Times)
      for (uint32_t Place : Places)
        cantFail(Dev.removeBreak(All, Place, BreakKind::Trap));
    cantFail(Dev.removeWatch(All, 1));
  }

  using ChipRun::Dev;
  std::unique_ptr<Device> Owned;
  sim::DeviceHistory &Recorder;
  History &Hist = *Dev.history();
  const TileSet All = Dev.tiles();
  unsigned EpochsLeft = 0, Writes = 0;
};

struct Point {
  unsigned Tile;
  Position At;
  Words State;
};

/// Runs to the end with a debugger in the way, and notes each stop.
std::vector<Point> record(Debugged &D) {
  std::vector<Point> Points;
  auto Note = [&] {
    for (unsigned Tile : D.All)
      Points.push_back({Tile, D.position(Tile), D.state(Tile)});
  };
  for (unsigned Left = 50; Left; --Left) {
    Note();
    D.meddle(/*MayWrite=*/true);
  }
  D.clearBreaks();
  D.finish();
  Note();
  return Points;
}

} // namespace

RC_GTEST_PROP(History, AnyStopOfTheForwardRunCanBeHadAgain, (bool IsModel)) {
  Debugged D(IsModel);
  std::vector<Point> Points = record(D);
  for (unsigned Left = 20; Left; --Left) {
    const Point &P = Points[*rc::gen::resize(
        100, rc::gen::inRange<size_t>(0, Points.size()))];
    cantFail(D.Hist.rewind(P.Tile, P.At, {}, /*Together=*/false));
    RC_ASSERT(D.state(P.Tile) == P.State);
  }
}

RC_GTEST_PROP(History, AReplayEndsAsTheRunDidAndPrintsNothing, (bool IsModel)) {
  Debugged D(IsModel);
  std::vector<Point> Points = record(D);
  RC_ASSERT(D.Writes == NumTiles * Rounds);
  const Point &P =
      Points[*rc::gen::resize(100, rc::gen::inRange<size_t>(0, Points.size()))];
  cantFail(D.Hist.rewind(P.Tile, P.At, {}, /*Together=*/true));
  for (unsigned Left = 30; Left; --Left)
    *rc::gen::inRange(0, 6) ? D.meddle(/*MayWrite=*/false) : (void)D.goBack();
  D.clearBreaks();
  D.finish();
  for (const Point &Last : llvm::ArrayRef(Points).take_back(NumTiles))
    RC_ASSERT(D.state(Last.Tile) == Last.State);
  RC_ASSERT(D.Writes == NumTiles * Rounds);
}

RC_GTEST_PROP(History, AProgramRunsOnFromAnyInstructionOnceItsFutureIsDropped,
              (bool IsModel)) {
  Debugged D(IsModel);
  std::vector<Point> Points = record(D);
  const Point &P =
      Points[*rc::gen::resize(100, rc::gen::inRange<size_t>(0, Points.size()))];
  HistorySearch Search{P.Tile, P.At, 2000};
  cantFail(D.Hist.search(Search, Probe{{}, {}, /*Traced=*/AllContexts}));
  RC_PRE(!Search.Found.empty());
  HistoryEvent Event = Search.Found[*rc::gen::resize(
      100, rc::gen::inRange<size_t>(0, Search.Found.size()))];
  cantFail(D.Hist.rewind(P.Tile, Event.At, {}, /*Together=*/true));
  RC_ASSERT(cantFail(D.Dev.status(P.Tile))[0].Contexts[Event.Context].PC ==
            Event.PC);

  cantFail(D.Dev.writeMemory(0, Inbox + 64, {1}));
  std::vector<Point> Later = record(D);
  for (unsigned Tile : D.All) {
    RC_ASSERT(D.read(Tile, Sums, 4 * NumWorkers) ==
              Words(NumWorkers, Rounds * Iterations));
    unsigned Source = (Tile + NumTiles - 1) % NumTiles;
    RC_ASSERT(D.read(Tile, Inbox + 4, 4) == D.read(Source, Shared + 4, 4));
  }
  // The new future has a history too.
  for (const Point &Again : {Later[Later.size() / 2], Later.back()}) {
    cantFail(D.Hist.rewind(Again.Tile, Again.At, {}, /*Together=*/false));
    RC_ASSERT(D.state(Again.Tile) == Again.State);
  }
}

TEST(History, AReplayedWorkerReadsItsOwnStatusAsItDid) {
  Debugged D(/*IsModel=*/false);
  cantFail(D.Dev.addBreak(D.All, inKernel(1), BreakKind::Trap));
  D.go(D.All);
  Point Before{0, D.position(0), D.state(0)};
  D.clearBreaks();
  D.go(D.All);
  cantFail(D.Hist.rewind(0, Before.At, {}, /*Together=*/true));
  EXPECT_EQ(D.state(0), Before.State);
}

TEST(History, PassingOverAWaitLosesNoInstructionOfTheSupervisor) {
  for (bool IsModel : {false, true}) {
    Debugged D(IsModel);
    while (D.go(D.All, {}, 0).Kind != ChipRun::Result::Ended)
      D.Recorder.takeSnapshots();
    auto Trace = [&](unsigned Contexts) {
      std::vector<std::pair<uint64_t, uint32_t>> Issues;
      for (HistorySearch Search{0, D.position(0)}; !Search.AtStart;) {
        cantFail(D.Hist.search(Search, Probe{{}, {}, Contexts}));
        for (const HistoryEvent &Event : Search.Found)
          if (Event.Context == SupervisorContext)
            Issues.emplace_back(Event.At.Cycle, Event.PC);
      }
      return Issues;
    };
    EXPECT_GT(Trace(AllContexts).size(), 20 * Rounds);
    EXPECT_EQ(Trace(1u << SupervisorContext), Trace(AllContexts));
  }
}

TEST(History, GoingBackMeetsEachHitOnce) {
  for (bool IsModel : {false, true}) {
    Debugged D(IsModel);
    D.go(D.All);
    for (uint32_t Place : {inKernel(8), inKernel(14), inEntry(26)}) {
      cantFail(D.Dev.addBreak(D.All, Place, BreakKind::Trap));
      unsigned Hits = 0;
      for (ChipRun::Result R; (R = D.goBack()).Kind != R.AtStart;)
        for (const TileStatus &Status : cantFail(D.Dev.status(R.Causes)))
          Hits += llvm::count_if(Status.Contexts, [](const ContextStatus &C) {
            return C.Reason == StopReason::Breakpoint;
          });
      unsigned EachRound = Place == inEntry(26)   ? 1
                           : Place == inKernel(8) ? NumWorkers * Turns
                                                  : NumWorkers * Iterations;
      EXPECT_EQ(Hits, NumTiles * Rounds * EachRound);
      EXPECT_EQ(D.Dev.simulation()->counts(D.All).Instructions, 0u);
      cantFail(D.Dev.removeBreak(D.All, Place, BreakKind::Trap));
      EXPECT_EQ(D.go(D.All).Kind, ChipRun::Result::Ended);
    }
  }
}

TEST(History, AStepBackPassesTheHitsOfOtherTilesWithinTheSettleCycles) {
  for (uint64_t Settle : {uint64_t(0), uint64_t(1000), UINT64_MAX}) {
    Debugged D(/*IsModel=*/false);
    D.go(D.All);
    HistorySearch Search{0, cantFail(D.Hist.positions(0)).front()};
    while (Search.Found.empty() && !Search.AtStart)
      cantFail(D.Hist.search(Search, Probe{{inEntry(19)}, {}}));
    ASSERT_FALSE(Search.Found.empty());

    cantFail(D.Dev.addBreak(1, inEntry(26), BreakKind::Trap));
    ChipRun::Result R =
        cantFail(ReverseRun(
                     D.Dev, [](unsigned, auto &) { return true; },
                     [](uint64_t) { return false; })
                     .run(D.All, 0, Search.Found.front(), Settle));
    EXPECT_EQ(R.Causes.str(), Settle ? "" : "1") << Settle;
  }
}

/// The replay ends part of the way, and the tiles then run on by themselves.
RC_GTEST_PROP(History, GoingForwardAgainMeetsEachHitOnce,
              (bool IsModel, bool Watches)) {
  Debugged D(IsModel);
  D.go(D.All, {/*Run=*/0, /*Step=*/1});
  for (unsigned Left = *rc::gen::inRange(0u, 8u); Left; --Left)
    D.go(D.All, {}, 0);
  RC_ASSERT(D.goBack().Kind == ChipRun::Result::AtStart);
  cantFail(Watches ? D.Dev.addWatch(D.All, {1, Sums, 4 * NumWorkers})
                   : D.Dev.addBreak(D.All, inKernel(20), BreakKind::Trap));
  unsigned Hits = 0;
  for (ChipRun::Result R; (R = D.go(D.All)).Kind == R.Stopped;)
    for (const TileStatus &Status : cantFail(D.Dev.status(R.Causes)))
      Hits += llvm::count_if(Status.Contexts, [](const ContextStatus &C) {
        return C.Reason != StopReason::None;
      });
  RC_ASSERT(Hits == NumTiles * Rounds * NumWorkers);
}

TEST(History, SnapshotsThinOutAndThenTheStartMovesOn) {
  for (uint64_t Budget : {200000, 600}) {
    Debugged D(/*IsModel=*/false);
    cantFail(D.Hist.setHistoryBudget(Budget));
    std::vector<Point> Points;
    for (uint32_t Place : {inKernel(8), inKernel(20), inEntry(19)})
      cantFail(D.Dev.addBreak(D.All, Place, BreakKind::Trap));
    while (D.go(D.All, {}, 0).Kind != ChipRun::Result::Ended) {
      D.Recorder.takeSnapshots();
      Points.push_back({0, D.position(0), D.state(0)});
      if (Budget > 1000)
        EXPECT_LE(D.Recorder.getBytes(), Budget);
    }
    ASSERT_GT(Points.size(), 15u);
    Position Start = D.Recorder.getStart(0);
    EXPECT_EQ(Start.Cycle != 0, Budget < 1000);
    for (const Point &P : Points) {
      cantFail(D.Hist.rewind(0, P.At, {}, /*Together=*/false));
      if (P.At < Start)
        EXPECT_EQ(D.position(0), Start);
      else
        EXPECT_EQ(D.state(0), P.State);
    }
  }
}

TEST(History, TheBudgetHoldsWhileOneTileStaysRewound) {
  constexpr uint64_t Budget = 200000;
  Debugged D(/*IsModel=*/false);
  cantFail(D.Hist.setHistoryBudget(Budget));
  // Each result of a system call goes into the journal.
  cantFail(D.Dev.load(
      D.All,
      Rig::link({SETZI_mz(0, SystemCall::GetTile), TRAP_z(SystemCallTrap),
                 ADD_mmz(7, 7, 1), BRI_t(Entry)}),
      {}));
  D.go(D.All, {}, 1);
  Point End = {0, D.position(0), D.state(0)};
  cantFail(D.Hist.rewind(0, Position::atCycle(100), {}, /*Together=*/false));
  Words Rewound = D.state(0);

  for (unsigned Turn = 0; Turn != 20; ++Turn) {
    D.go(1, {}, 10);
    ASSERT_LE(D.Recorder.getBytes(), Budget);
  }
  EXPECT_GT(D.Recorder.getStart(1).Cycle, End.At.Cycle);
  EXPECT_EQ(D.state(0), Rewound);
  cantFail(D.Hist.rewind(0, End.At, {}, /*Together=*/false));
  EXPECT_EQ(D.state(0), End.State);
  cantFail(D.Hist.rewind(0, History::Start, {}, /*Together=*/false));
  EXPECT_EQ(D.state(0), Rewound);
}

TEST(History, APairTakesItsItemsAgain) {
  constexpr unsigned Count = 64;
  // Tile 0 sends to the pair of 64 and 66.
  const std::pair<unsigned, Words> Programs[] = {
      {0,
       {SYNC_z(3), DELAY_z(30), SEND_zzz(Count - 1, Data / 8, 5), SYNC_z(3)}},
      {64,
       {SYNC_z(3), DELAYXPIC_zzz(0, 1, 0), DELAYPIC_zzz(52, 1, 1),
        DELAYPIC_zzz(1, 0, Data / 4), DELAYXPIC_zzz(8, 1, 0x640),
        DELAYPIC_zzz(52, 1, 0), DELAY_z(6), SYNC_z(3)}},
      {66,
       {SYNC_z(3), DELAYPIC_zzz(53, 1, 1), DELAYPIC_zzz(1, 0, Data / 4),
        DELAYPIC_zzz(61, 1, 0), DELAY_z(6), SYNC_z(3)}}};
  std::vector<uint8_t> Items(8 * Count);
  for (auto [Index, Byte] : llvm::enumerate(Items))
    Byte = Index % 251 + 1;

  for (bool DropsFuture : {false, true}) {
    std::unique_ptr<Device> Dev =
        cantFail(Device::open(cantFail(DeviceSpec::parse("Sim21:tiles=67"))));
    History &Hist = *Dev->history();
    cantFail(Hist.setHistoryBudget(1 << 26));
    TileSet All;
    for (const auto &[Tile, Code] : Programs) {
      cantFail(Dev->load(Tile, Rig::link(Code), {}));
      All.insert(Tile);
    }
    auto Finish = [&] {
      cantFail(Dev->resume(All));
      while (cantFail(Dev->advance()))
        ;
      for (unsigned Tile : All)
        EXPECT_EQ(cantFail(Dev->readMemory(Tile, Data, Items.size())), Items);
    };
    cantFail(Dev->writeMemory(0, Data, Items));
    Finish();

    // Just before the second half of an item.
    constexpr uint32_t Address = Data + 8 * 20 + 4;
    HistorySearch Search{66, cantFail(Hist.positions(66)).front()};
    while (Search.Found.empty() && !Search.AtStart)
      cantFail(Hist.search(Search, Probe{{}, {{1, Address, 4, false, true}}}));
    ASSERT_EQ(Search.Found.size(), 1u);
    EXPECT_EQ(Search.Found[0].SentFrom, Address);
    cantFail(Hist.rewind(66, Search.Found[0].At, {}, /*Together=*/true));
    EXPECT_EQ(cantFail(Dev->readMemory(66, Address, 1)).front(), 0);
    if (DropsFuture)
      cantFail(Dev->writeMemory(66, Data + 0x1000, {1}));
    Finish();
  }
}
