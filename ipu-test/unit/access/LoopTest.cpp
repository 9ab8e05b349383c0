//===-- LoopTest.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Stops inside `rpt` loops, on both engines and on what passes for a card.

#include "ipu-test/unit/sim/Rig.h"
#include "ipu/access/ChipRun.h"
#include "ipu/access/card/CardDevice.h"
#include "ipu/image/CodeStructure.h"
#include <gmock/gmock.h>
#include <numeric>
#include <rapidcheck/gtest.h>

using namespace ipu;
using namespace ipu::test;
using llvm::cantFail;

namespace {

/// Each worker has this much memory at its vertex base.
constexpr uint32_t Share = 0x4000;
constexpr uint32_t FloatOne = 0x3f800000;
constexpr RegisterId PC{RegisterId::Control, wcsr::PC},
    RepeatCount{RegisterId::Control, wcsr::REPEAT_COUNT};

using Bundle = std::pair<uint32_t, uint32_t>;
const Bundle Increment{ADD_mms(1, 1, 1), FNop},
    Store{ST32STEP_mmms(1, Zero, 0, 1), FNop};

/// Workers' code. $m0 points into their share, $m1 is 0, and $m2 is their
/// number from 0.
struct Loops {
  Words Code = {ADD_mms(0, mreg::VertexBase, 0),
                SETZI_mz(1, 0),
                GET_mz(2, wcsr::WSR),
                AND_mmz(2, 2, 7),
                SETZI_az(0, 0),
                OR_aah(1, 15, FloatOne)};

  /// Returns the address of the body.
  uint32_t add(uint32_t Repeat, const std::vector<Bundle> &Body) {
    if (Code.size() % 2)
      Code.push_back(Repeat);
    else
      Code.insert(Code.end(), {paired(Repeat), paired(F32ADD_aaa(0, 0, 1))});
    uint32_t First = inKernel(Code.size());
    for (auto [Main, Aux] : Body)
      Code.insert(Code.end(), {paired(Main), paired(Aux)});
    return First;
  }

  /// The workers leave their registers in memory, and the supervisor waits.
  std::shared_ptr<const Image> link(bool AllWorkers) const {
    Words Kernel = Code;
    Kernel.insert(Kernel.end(),
                  {ST32STEP_mmms(1, Zero, 0, 1), ST32STEP_amms(0, Zero, 0, 1),
                   GET_mz(1, wcsr::REPEAT_END), ST32STEP_mmms(1, Zero, 0, 1)});
    Words Launcher;
    for (unsigned Worker = 0; Worker != (AllWorkers ? NumWorkers : 1); ++Worker)
      Launcher.insert(Launcher.end(),
                      {SETZI_mz(0, test::Kernel),
                       SETZI_mz(1, Data - Entry + Worker * Share),
                       RUN_mmz(0, 1, 0)});
    Launcher.insert(Launcher.end(),
                    {SYNC_z(SyncZone::LOCAL), SETZI_mz(1, 0),
                     SETZI_mz(0, SystemCall::Exit), TRAP_z(SystemCallTrap)});
    return Rig::link(Launcher, Kernel);
  }
};

/// A chip that runs on while the host reads.
struct RunningPort : Port {
  explicit RunningPort(Rig &Chip) : Chip(Chip) {}
  uint32_t read(uint32_t Offset) override {
    Chip.advance(/*Cycles=*/120);
    return Chip.Sim->getPort(0).read(Offset);
  }
  void write(uint32_t Offset, uint32_t Value) override {
    Chip.Sim->getPort(0).write(Offset, Value);
  }
  Rig &Chip;
};

constexpr const char *Sim = "Sim21:tiles=1", *Card = "Hw:tiles=1";

struct Opened {
  Opened(const std::shared_ptr<const Image> &Program, llvm::StringRef Name) {
    DeviceSpec Spec = cantFail(DeviceSpec::parse(Name));
    if (Name != Card) {
      Owned = cantFail(Device::open(Spec));
      cantFail(Owned->load(0, Program, {}));
      return;
    }
    Chip.emplace().load(Program);
    std::vector<std::unique_ptr<Port>> Ports;
    Ports.push_back(std::make_unique<RunningPort>(*Chip));
    Owned = std::make_unique<CardDevice>(Spec, std::move(Ports));
    cantFail(Owned->adopt(0, Program));
  }

  /// What is behind a card.
  std::optional<Rig> Chip;
  std::unique_ptr<Device> Owned;
};

struct Debugged : Opened, ChipRun {
  explicit Debugged(const std::shared_ptr<const Image> &Program,
                    llvm::StringRef Name = Sim)
      : Opened(Program, Name), ChipRun(*Owned) {}

  TileSet takeStops() override { return Dev.takeEvents().Stopped; }
  bool cancelled() override { return false; }

  /// Returns whether the tile stopped before its end.
  bool go(RunPlan Plan = {}) {
    return cantFail(run(0, Plan)).Kind == Result::Stopped;
  }
  TileStatus status() { return cantFail(Dev.status(0)).front(); }
  uint32_t read(unsigned C, RegisterId Reg) {
    return cantFail(Dev.readRegister(0, C, Reg)).front();
  }
  std::vector<uint8_t> memory() {
    std::vector<uint8_t> Bytes(NumWorkers * Share);
    if (!Chip)
      return cantFail(Dev.readMemory(0, Data, Bytes.size()));
    cantFail(Chip->Sim->readMemory(0, Data, Bytes));
    return Bytes;
  }
  /// The memory at the end, after going on from every stop.
  std::vector<uint8_t> finish() {
    while (status().State != TileState::Exited &&
           status().State != TileState::Faulted)
      go();
    return memory();
  }
  uint64_t cycles() {
    return Chip ? Chip->cycles() : Dev.simulation()->counts(0).Cycles;
  }

  /// The iterations of each worker's stops for \p Reason, up to the end.
  std::array<Words, NumContexts> collect(StopReason Reason) {
    std::array<Words, NumContexts> Seen;
    while (go()) {
      TileStatus Status = status();
      for (auto [C, Context] : llvm::enumerate(Status.Contexts))
        if (Context.Reason == Reason)
          Seen[C].push_back(Context.loopAtStop().Iteration);
    }
    return Seen;
  }

  using ChipRun::Dev;
};

using AnyLoop = testing::TestWithParam<const char *>;
INSTANTIATE_TEST_SUITE_P(Loop, AnyLoop, testing::Values(Sim, Card));

Words upTo(uint32_t Last) {
  Words All(Last);
  std::iota(All.begin(), All.end(), 1);
  return All;
}

} // namespace

TEST_P(AnyLoop, EachWorkerHitsABreakInEachOfItsIterations) {
  for (BreakKind Kind : {BreakKind::Trap, BreakKind::Hardware}) {
    for (uint32_t Offset : {0, 8}) {
      Loops Code;
      uint32_t Body = Code.add(RPT_mz(2, 1), {Increment, Store});
      Debugged D(Code.link(true), GetParam());
      cantFail(D.Dev.addBreak(0, Body + Offset, Kind));
      auto Seen = D.collect(StopReason::Breakpoint);
      for (unsigned Worker = 0; Worker != NumWorkers; ++Worker)
        EXPECT_EQ(Seen[Worker + 1], upTo(Worker));
      EXPECT_EQ(D.memory(), Debugged(Code.link(true)).finish());
    }
  }
}

TEST_P(AnyLoop, ABreakAfterALoopIsHitOnceAtItsEnd) {
  Loops Code;
  uint32_t Body = Code.add(RPT_zz(3, 0), {Increment});
  uint32_t Next = Code.add(RPT_zz(2, 0), {Store});
  Debugged D(Code.link(false), GetParam());
  for (uint32_t Address : {Body, Body + 8, Next})
    cantFail(D.Dev.addBreak(0, Address, BreakKind::Trap));
  EXPECT_EQ(D.collect(StopReason::Breakpoint)[Worker0],
            Words({1, 2, 3, 0, 1, 2}));
}

TEST(Loop, WatchesReportEveryAccessWithItsIteration) {
  Loops Code;
  Code.add(RPT_zz(4, 2), {Increment,
                          {LD32_mmmz(3, 0, Zero, 1), FNop},
                          {ST32_mmmz(1, 0, Zero, 0), FNop}});
  Debugged D(Code.link(true));
  // Stores follow the loop too.
  cantFail(D.Dev.addWatch(0, {1, Data, 4}));
  cantFail(D.Dev.addWatch(0, {2, Data + Share, 4}));
  cantFail(
      D.Dev.addWatch(0, {3, Data + 2 * Share + 4, 4, Watch::NoStores, true}));
  auto Seen = D.collect(StopReason::Watchpoint);
  EXPECT_EQ(Seen[1], Words({1, 2, 3, 4, 0}));
  EXPECT_EQ(Seen[2], Words({1, 2, 3, 4, 0}));
  EXPECT_EQ(Seen[3], upTo(4));
  EXPECT_EQ(Seen[4], Words());
}

TEST_P(AnyLoop, TheRepeatRegistersReadAsOnTheChip) {
  Loops Code;
  uint32_t Body = Code.add(RPT_zz(9, 1), {Increment, Store});
  Debugged D(Code.link(false), GetParam());
  cantFail(D.Dev.addBreak(0, Body + 8, BreakKind::Trap));
  ASSERT_TRUE(D.go() && D.go() && D.go());
  EXPECT_EQ(D.read(Worker0, RepeatCount), 7u);
  EXPECT_EQ(D.read(Worker0, {RegisterId::Control, wcsr::REPEAT_FIRST}), Body);
  EXPECT_EQ(D.read(Worker0, {RegisterId::Control, wcsr::REPEAT_END}),
            Body + 16);
}

TEST_P(AnyLoop, AFaultInTheBodyIsWhereItWouldHaveBeen) {
  // The address goes odd in iteration 1025, and the store then faults.
  enum { NeverTakenOver, TakenOver, HandedBack };
  for (int Way : {NeverTakenOver, TakenOver, HandedBack}) {
    Loops Code;
    uint32_t Body = Code.add(
        RPT_zz(2000, 2),
        {{SHR_mmz(3, 1, 10), FNop}, {ST32_mmmz(1, 0, 3, 0), FNop}, Increment});
    Debugged D(Code.link(false), GetParam());
    if (Way != NeverTakenOver)
      cantFail(D.Dev.addBreak(0, Body, BreakKind::Trap));
    ASSERT_TRUE(D.go());
    if (Way == HandedBack)
      cantFail(D.Dev.removeBreak(0, Body, BreakKind::Trap));
    D.finish();
    ContextStatus Worker = D.status().Contexts[Worker0];
    EXPECT_EQ(Worker.Type, Exception::INVALID_ADDR);
    EXPECT_EQ(Worker.PC, Body + 8);
    EXPECT_EQ(Worker.Loop.describe(), "iteration 1025 of 2000");
    EXPECT_EQ(D.read(Worker0, RepeatCount), 976u);
    EXPECT_TRUE(
        wcsr::WSR_ERPT.get(D.read(Worker0, {RegisterId::Control, wcsr::WSR})));
  }
}

TEST_P(AnyLoop, ALoneWorkerTakesTheSameCycles) {
  Loops Code;
  uint32_t Body = Code.add(RPT_zz(20, 1), {Increment, Store});
  Debugged Plain(Code.link(false)), D(Code.link(false), GetParam());
  Plain.finish();
  cantFail(D.Dev.addBreak(0, Body + 8, BreakKind::Trap));
  ASSERT_TRUE(D.go() && D.go() && D.go({0, 1u << Worker0}));
  cantFail(D.Dev.removeBreak(0, Body + 8, BreakKind::Trap));
  D.finish();
  EXPECT_EQ(D.cycles(), Plain.cycles());
}

TEST_P(AnyLoop, QuietIterationsCostNoTraps) {
  Loops Code;
  Code.Code.push_back(SETZI_mz(3, 65535));
  uint32_t Body = Code.add(RPT_mz(3, 0), {Increment});
  Code.add(RPT_zz(4000, 1), {Increment, Store});
  Debugged Plain(Code.link(true)), D(Code.link(true), GetParam());
  cantFail(D.Dev.addBreak(0, Body, BreakKind::Trap));
  cantFail(D.Dev.addWatch(0, {1, Data + Share + 4 * 2999, 4}));
  ASSERT_TRUE(D.go());
  cantFail(D.Dev.removeBreak(0, Body, BreakKind::Trap));
  unsigned Injections = 0;
  D.Dev.setLog(Log(LogLevel::Debug, [&](auto...) { ++Injections; }));
  EXPECT_EQ(D.collect(StopReason::Watchpoint)[Worker1], Words({3000}));
  EXPECT_THAT(Injections, testing::AllOf(testing::Gt(0u), testing::Lt(40000u)));
  EXPECT_EQ(D.memory(), Plain.finish());
}

TEST_P(AnyLoop, AJumpOutAbandonsItUnlessThePositionIsPutBack) {
  constexpr RegisterId Position{RegisterId::Loop, RegisterId::Position};
  Loops Code;
  uint32_t Body = Code.add(RPT_zz(5, 1), {Increment, Store});
  Debugged D(Code.link(false), GetParam());
  cantFail(D.Dev.addBreak(0, Body, BreakKind::Trap));
  ASSERT_TRUE(D.go() && D.go());
  uint32_t Saved = D.read(Worker0, Position);
  cantFail(D.Dev.writeRegister(0, Worker0, PC, Body + 16));
  EXPECT_EQ(D.read(Worker0, RepeatCount), 0u);
  EXPECT_THAT(toString(D.Dev.writeRegister(0, Worker0, Position, Saved)),
              testing::HasSubstr("not stopped in the body"));
  cantFail(D.Dev.writeRegister(0, Worker0, PC, Body));
  cantFail(D.Dev.writeRegister(0, Worker0, Position, Saved));
  EXPECT_EQ(D.collect(StopReason::Breakpoint)[Worker0], Words({3, 4, 5}));
}

TEST(Loop, ACardFinishesItsLoopsWhenTheDebuggerGoes) {
  Loops Code;
  Code.Code.push_back(ADD_mms(2, 2, 7));
  uint32_t Body = Code.add(RPT_mz(2, 1), {Increment, Store});
  Debugged D(Code.link(true), Card);
  cantFail(D.Dev.addBreak(0, Body + 8, BreakKind::Trap));
  cantFail(D.Dev.addWatch(0, {1, Data + 8, 4}));
  ASSERT_TRUE(D.go() && D.go() && D.go());
  EXPECT_TRUE(D.status().Contexts[Worker0].Loop);

  D.Dev.close();
  D.Chip->advance();
  EXPECT_EQ(D.memory(), Debugged(Code.link(true)).finish());
}

static Loops makeRandomLoops() {
  const Words Mains = {ADD_mms(1, 1, 3),
                       ST32STEP_mmms(1, Zero, 0, 1),
                       ST32STEP_amms(0, Zero, 0, 1),
                       XOR_mmm(1, 1, 0),
                       ADD_mms(3, 3, 1),
                       ST32_mmmz(1, mreg::VertexBase, Zero, 2)};
  const Words Auxes = {FNop, F32ADD_aaa(0, 0, 1)};
  Loops Code;
  for (int Left = *rc::gen::inRange(1, 4); Left; --Left) {
    std::vector<Bundle> Body(*rc::gen::inRange(1, 5));
    for (Bundle &B : Body)
      B = {*rc::gen::elementOf(Mains), *rc::gen::elementOf(Auxes)};
    uint32_t Count = *rc::gen::element(0, 1, 2, 5, 270);
    bool InRegister = *rc::gen::arbitrary<bool>();
    if (InRegister)
      Code.Code.push_back(ADD_mms(3, 2, Count));
    Code.add(InRegister ? RPT_mz(3, Body.size() - 1)
                        : RPT_zz(Count, Body.size() - 1),
             Body);
  }
  return Code;
}

RC_GTEST_PROP(Loop, NoBreakOrStepChangesTheResult, ()) {
  Loops Code = makeRandomLoops();
  std::shared_ptr<const Image> Program = Code.link(true);
  Debugged D(Program, *rc::gen::element(Sim, "IpuModel21:tiles=1", Card));
  auto Pick = [](unsigned Limit) {
    return *rc::gen::resize(100, rc::gen::inRange(0u, Limit));
  };
  std::vector<std::pair<uint32_t, BreakKind>> Breaks;
  unsigned Watches = 0;
  cantFail(D.Dev.addBreak(0, inKernel(5), BreakKind::Trap));
  RC_ASSERT(D.go());

  // Many of these are refused, which must do no harm either.
  for (unsigned Left = Pick(60); Left; --Left) {
    unsigned Step = Pick(2) ? 2u << Pick(NumWorkers) : Pick(AllContexts + 1);
    switch (Pick(10)) {
    case 0:
      Breaks.emplace_back(
          findBreakPlace(*Program, inKernel(6 + Pick(Code.Code.size() - 4))),
          Pick(3) ? BreakKind::Trap : BreakKind::Hardware);
      consumeError(
          D.Dev.addBreak(0, Breaks.back().first, Breaks.back().second));
      break;
    case 1:
      if (!Breaks.empty()) {
        auto [Address, Kind] = Breaks[Pick(Breaks.size())];
        cantFail(D.Dev.removeBreak(0, Address, Kind));
      }
      break;
    case 2:
      consumeError(D.Dev.addWatch(
          0, {++Watches, Data + Pick(NumWorkers) * Share + 4 * Pick(300), 4}));
      break;
    case 3:
      cantFail(D.Dev.removeWatch(0, Pick(Watches + 1)));
      break;
    case 4:
      cantFail(D.Dev.interrupt(0));
      break;
    case 5:
      consumeError(D.Dev.resume(0));
      break;
    case 6:
      cantFail(D.Dev.advance());
      break;
    default:
      RunPlan Plan{Pick(2) ? 0 : Pick(AllContexts + 1) & ~Step, Step};
      Plan.WholeLoops = Pick(4) ? 0 : Step;
      consumeError(D.Dev.resume(0, Plan));
    }
  }

  cantFail(D.Dev.interrupt(0));
  D.takeStops();
  for (auto [Address, Kind] : Breaks)
    cantFail(D.Dev.removeBreak(0, Address, Kind));
  RC_ASSERT(bool(D.finish() == Debugged(Program).finish()));
  RC_ASSERT(D.status().State == TileState::Exited);
}
