//===-- BulkTest.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Moving runs of words at once, and the history of it. The reference is the
// same simulator, made to move one word in each cycle.

#include "ipu-test/unit/sim/Rig.h"
#include "ipu/access/Findings.h"
#include "ipu/sim/core/Tile.h"
#include "ipu/sim/history/DeviceHistory.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/xxhash.h"
#include <gtest/gtest.h>
#include <random>
#include <rapidcheck/gtest.h>

using namespace ipu;
using namespace ipu::test;
using namespace llvm;

namespace {

constexpr unsigned NumTiles = 5, DataWords = 2048, IdleMux = 0x640;
constexpr uint32_t MemoryEnd = 0xe8000;
using Trace = std::vector<std::string>;

/// Runs and debugs the exchanges that a seed gives, and notes all that it sees.
class Scenario : Rig {
public:
  enum Manner { WordByWord, InRuns, WithPauses };

  Scenario(uint64_t Seed, Manner How) : Random(Seed), How(How) {
    Sim = cantFail(
        Simulator::create({&Architecture::get(ArchKind::IPU21), 1, NumTiles,
                           /*Threads=*/1, Simulator::Engine::Sim, JitMode::Off,
                           /*MovesRuns=*/How != WordByWord}));
    Hist = &Sim->getHistory();
    Hist->setBudget(1 << 28);
  }

  Trace play();

private:
  struct Point {
    unsigned Tile;
    Position At;
    std::string State;
  };

  unsigned below(unsigned Limit) { return Random() % Limit; }
  uint32_t anyWord() { return Data + 4 * below(DataWords / 2); }
  void addExchange(Words &Code);
  void loadTiles();
  void runEpoch(uint64_t Cycles);
  void meddle();
  std::vector<HistoryEvent> findWrites(unsigned Number);
  void goBack();
  std::string describe(const sim::Tile &T);
  void noteTiles();
  template <typename... Ts> static std::string spell(Ts... Numbers) {
    return ((std::to_string(uint64_t(Numbers)) + " ") + ...);
  }

  std::mt19937_64 Random;
  const Manner How;
  sim::DeviceHistory *Hist;
  std::vector<Point> Points;
  Trace Seen;
};

} // namespace

void Scenario::addExchange(Words &Code) {
  uint32_t Base = below(40)  ? anyWord()
                  : below(2) ? MemoryEnd - 4 * below(100)
                             : Entry - 4 * below(100) + 0x4000;
  append_range(Code, Words{SETZI_mz(0, Base), PUT_zm(scsr::INCOMING_BASE, 0),
                           SETZI_mz(0, below(NumTiles)),
                           PUT_zm(scsr::INCOMING_MUX, 0), SYNC_z(3)});
  for (unsigned Count = below(24); Count; --Count) {
    unsigned Control = below(8) ? 3 : below(below(20) ? 3 : 8);
    switch (below(12)) {
    case 0:
      Code.push_back(DELAY_z(below(400)));
      break;
    case 1:
      Code.push_back(
          DELAYXPIC_zzz(below(90), 0, below(5) ? below(NumTiles) : IdleMux));
      break;
    case 2:
      Code.push_back(DELAYPIC_zzz(below(90), 0, below(200)));
      break;
    case 3:
      append_range(Code, Words{SETZI_mz(0, anyWord()), LD32_mmmz(0, 0, Zero, 0),
                               ADD_mmm(1, 1, 0)});
      break;
    case 4:
      append_range(Code,
                   Words{GET_mz(0, scsr::INCOMING_DELTA), ADD_mmm(1, 1, 0),
                         SETZI_mz(0, anyWord()), ST32_mmmz(1, 0, Zero, 0)});
      break;
    case 5:
    case 6:
      append_range(Code, Words{SEND_zzz(0, anyWord() / 8 * 2, Control & 3),
                               SENDOFF_zzz(below(700), 0, Control & 3)});
      break;
    default:
      Code.push_back(
          SEND_zzz(below(64), anyWord() / (Control & 4 ? 8 : 4), Control));
    }
  }
  if (below(3))
    return;
  // No word may arrive while workers run.
  append_range(Code, Words{DELAYXPIC_zzz(0, 0, IdleMux), DELAY_z(60)});
  append_range(Code, RunOne);
}

void Scenario::loadTiles() {
  bool Checks = !below(6);
  for (unsigned Number : seq(NumTiles)) {
    Words Code, Values(DataWords / 2);
    for (unsigned Round = 0; Round != 3; ++Round)
      addExchange(Code);
    on(Number).load(link(Code, {Nop, Nop}));
    Sim->enableChecks(Number, Checks ? AllChecks : 0);
    Sim->getChecks(Number).setStopping(false);
    for (uint32_t &Value : Values)
      Value = Random();
    setMemory(Data, Values);
  }
}

void Scenario::runEpoch(uint64_t Cycles) {
  using Clock = Simulator::Clock;
  // No snapshot is to fall due by the clock.
  Hist->didRun(-1000);
  Sim->beginEpoch(Cycles);
  for (std::chrono::microseconds Slice(1);; ++Slice)
    if (Sim->advance(How == WithPauses ? Clock::now() + Slice
                                       : Clock::time_point::max())
            .empty() &&
        !Sim->isPaused())
      return;
}

void Scenario::meddle() {
  on(below(NumTiles));
  switch (below(8)) {
  case 0:
    return Sim->setWatches(Tile, {{anyWord(), 1 + below(9), false, true}});
  case 1:
    return Sim->setBreaks(Tile, {inEntry(below(60))});
  case 2:
    return Sim->hold(Tile);
  case 3:
    return Hist->takeSnapshots();
  case 4:
    return setMemory(anyWord(), Words(below(50), Random()));
  }
}

std::string Scenario::describe(const sim::Tile &T) {
  std::vector<uint8_t> Bytes(8 * DataWords);
  T.Mem.read(Data, Bytes);
  const sim::Context &C = T.Contexts[Supervisor];
  return spell(T.Id, T.Cycle, T.Retired, C.PC, C.Regs[1], xxh3_64bits(Bytes),
               T.Csr[scsr::INCOMING_DELTA], T.Csr[scsr::OUTGOING_DELTA],
               T.Mem.readWord(MemoryEnd - 4), T.Exchange.Moving.Cycles);
}

void Scenario::noteTiles() {
  for (unsigned Number : seq(NumTiles)) {
    Position At = Hist->getPosition(Number);
    Points.push_back({Number, At, describe(Hist->peek(Number, At))});
    TileProfile Profile = Sim->getProfile(Number, /*WithSpans=*/false);
    Seen.push_back(Points.back().State + on(Number).cause(Supervisor) +
                   spell(cycles(), At.When.Cycle, At.QuietSince,
                         state(Supervisor),
                         Sim->takeWatchHit(Number, Supervisor).value_or(9),
                         Sim->getMissingTiles(Number).size(),
                         Profile.ExchangeCycles, Profile.Samples.size(),
                         Sim->getChecks(Number).describe().Findings.size()));
    // A replay must give what the tile has.
    std::vector<uint8_t> Then(8 * DataWords), Now(Then.size());
    Hist->peek(Number, At).Mem.read(Data, Then);
    cantFail(Sim->readMemory(Number, Data, Now));
    RC_ASSERT(Then == Now);
  }
}

/// As `ipu origin` does.
std::vector<HistoryEvent> Scenario::findWrites(unsigned Number) {
  Probe Wanted;
  Wanted.Watches = {{1, anyWord(), 12, false, true, false, /*Edits=*/true}};
  HistorySearch Search{Number, Hist->getPosition(Number)};
  std::vector<HistoryEvent> All;
  while (!Search.AtStart) {
    Hist->search(Search, Wanted);
    append_range(All, Search.Found);
  }
  for (const HistoryEvent &E : All)
    Seen.push_back(spell(E.Kind, E.At.Cycle, E.At.When.Cycle, E.PC, E.Address,
                         E.Changed, E.Sender, E.SentFrom, E.SentIn) +
                   describe(Hist->peek(Number, E.At)));
  return All;
}

/// Goes back, mostly into the middle of a run, and runs afresh from there.
void Scenario::goBack() {
  for (const Point &P : Points)
    RC_ASSERT(describe(Hist->peek(P.Tile, P.At)) == P.State);
  Points.clear();
  unsigned Number = below(NumTiles);
  std::vector<HistoryEvent> Writes = findWrites(Number);
  Position Where = Position::atCycle(below(1 + on(Number).cycles()));
  if (!Writes.empty() && below(2))
    Where = Writes[below(Writes.size())].At;
  Seen.push_back("back to " + spell(Number, Where.Cycle));
  Hist->moveTo(Number, Where);
  Hist->catchUp(Number);
  if (below(2)) {
    for (unsigned Each : seq(NumTiles))
      if (Hist->isInHistory(Each))
        Hist->follow(Each, {}, [](const HistoryEvent &) { return true; });
    Seen.emplace_back("forward");
    runEpoch(below(2000));
    for (unsigned Each : seq(NumTiles))
      Hist->pause(Each);
  }
  Hist->beginPhase();
  Hist->dropFuture();
  noteTiles();
}

Trace Scenario::play() {
  loadTiles();
  for (unsigned Turn = 0; Turn != 12; ++Turn) {
    Hist->beginPhase();
    for (unsigned Number : seq(NumTiles)) {
      Sim->pass(Number, Supervisor);
      on(Number).resume();
    }
    meddle();
    runEpoch(1 + below(below(2) ? 300 : 4000));

    noteTiles();
    if (Turn == 6 || Turn == 11)
      goBack();
  }
  append_range(Seen, Sim->takeWarnings());
  return Seen;
}

RC_GTEST_PROP(Bulk, RunsOfWordsChangeNothing, ()) {
  uint64_t Seed =
      *rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<uint64_t>()));
  Trace Expected = Scenario(Seed, Scenario::WordByWord).play();
  Trace Actual =
      Scenario(Seed, Seed % 2 ? Scenario::InRuns : Scenario::WithPauses).play();
  for (auto [Own, Reference] : zip(Actual, Expected)) {
    RC_LOG() << Reference << "\n";
    RC_ASSERT(Own == Reference);
  }
  RC_ASSERT(Actual.size() == Expected.size());
}

/// Runs \p Code for ever on 16 tiles, whose data are far more than the budget.
static void expectBudgetHolds(const Words &Code) {
  constexpr uint64_t Budget = 3 << 20;
  constexpr unsigned Count = 16;
  Rig R(Count);
  sim::DeviceHistory &Hist = R.Sim->getHistory();
  Hist.setBudget(Budget);
  for (unsigned Number : seq(Count)) {
    R.on(Number).load(Rig::link(Code));
    Hist.beginPhase();
    R.setMemory(Data, Words(0x14000, Number));
    EXPECT_LE(Hist.getBytes(), Budget);
    R.resume();
  }
  for (unsigned Epoch = 0; Epoch != 6; ++Epoch) {
    R.advance(40000);
    Position Before = Hist.getPosition(3);
    Words Old = R.on(3).memory(Data, 0x14000);
    R.advance(20);
    EXPECT_LE(Hist.getBytes(), Budget);
    EXPECT_GT(Hist.getStart(3).Offset, 0u);
    // The recent past is still there.
    const sim::Memory &Then = Hist.peek(3, Before).Mem;
    for (uint32_t Index = 0; Index < Old.size(); Index += 64)
      ASSERT_EQ(Then.readWord(Data + 4 * Index), Old[Index]);
  }
}

TEST(HistoryBudget, BoundsPagesThatAreRewritten) {
  expectBudgetHolds({SETZI_mz(0, Data), SETZI_mz(2, 79), ADD_mms(1, 1, 1),
                     /*3*/ ST32_mmmz(1, 0, Zero, 0), ADD_mms(0, 0, 4096),
                     DELAY_z(100), BRNZDEC_mt(2, inEntry(3)),
                     BRI_t(inEntry(0))});
}

TEST(HistoryBudget, BoundsWordsThatAreExchanged) {
  expectBudgetHolds({GET_mz(0, scsr::TILE_ID), ADD_mms(0, 0, 1),
                     AND_mmz(0, 0, 15), PUT_zm(scsr::INCOMING_MUX, 0),
                     SETZI_mz(0, Data + 0x20000),
                     PUT_zm(scsr::INCOMING_BASE, 0),
                     /*6*/ SYNC_z(3), SEND_zzz(0, Data / 4, 3), SETZI_mz(2, 5),
                     /*9*/ SENDOFF_zzz(4000, 0, 3), BRNZDEC_mt(2, inEntry(9)),
                     DELAY_z(200), BRI_t(inEntry(6))});
}
