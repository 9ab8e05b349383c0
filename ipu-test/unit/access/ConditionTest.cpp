//===-- ConditionTest.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Conditions that a device judges by itself.

#include "ipu-test/unit/sim/Rig.h"
#include "ipu/access/ChipRun.h"
#include "ipu/access/History.h"
#include <gmock/gmock.h>

using namespace ipu;
using namespace ipu::test;
using llvm::cantFail;
using Step = Condition::Step;
using Steps = std::vector<Step>;

namespace {

constexpr RegisterId Counter{RegisterId::Main, 1};
const Step Count{Step::Register, {}, Counter};

Step constant(uint32_t Value) { return {Step::Constant, {{}, Value}}; }
Step op(Operator Op) { return {Step::Apply, {}, {}, Op}; }
Break when(Steps Program) {
  return Break(cantFail(Condition::create(std::move(Program))));
}
Break whenCountIs(uint32_t Value) {
  return when({Count, constant(Value), op(Operator::Equal)});
}

/// Each supervisor counts up in $m1 for ever. Every stop that it hears of
/// counts.
struct Counting : ChipRun {
  static constexpr uint32_t Place = Entry + 4;

  explicit Counting(llvm::StringRef Name = "Sim21:tiles=2")
      : Counting(cantFail(Device::open(cantFail(DeviceSpec::parse(Name))))) {}
  explicit Counting(std::unique_ptr<Device> Opened)
      : ChipRun(*Opened), Owned(std::move(Opened)) {
    cantFail(Dev.history()->setHistoryBudget(1 << 26));
    cantFail(Dev.load(
        Dev.tiles(),
        Rig::link({SETZI_mz(1, 0), ADD_mmz(1, 1, 1), BRI_t(Place)}, {}), {}));
  }

  TileSet takeStops() override { return Dev.takeEvents().Stopped; }
  bool cancelled() override { return ++Epochs % 20 == 0; }

  void add(const Break &What) { cantFail(Dev.addBreak(0, Place, What)); }
  uint32_t count(unsigned Tile) {
    return cantFail(Dev.readRegister(Tile, Supervisor, Counter))[0];
  }
  /// The count at which tile 0 stops, if it soon does.
  std::optional<uint32_t> go() {
    Result Stop = cantFail(run(Dev.tiles(), {}, /*SettleCycles=*/0));
    return Stop.Causes.contains(0) ? std::optional(count(0)) : std::nullopt;
  }

  using ChipRun::Dev;
  std::unique_ptr<Device> Owned;
  unsigned Epochs = 0;
};

} // namespace

TEST(Condition, MustBeWellFormed) {
  const std::pair<Steps, const char *> Cases[] = {
      {{op(Operator::Not)}, "step 0 of a condition lacks an operand"},
      {{Count, op(Operator::Add)}, "step 1 of a condition lacks an operand"},
      {{Count, Count}, "has 2 results"},
      {{Count, op(Operator(99))}, "is of no known kind"},
      {{Count, {Step::Load, {{'c', 8}}}}, "has no valid number"},
      {{{Step::Constant, {{'u', 1}, 256}}}, "has no valid number"},
      {{{Step::Register, {{'i', 8}}, Counter}}, "reads a register"},
      {{{Step::Register, {}, {RegisterId::Main, 16}}}, "reads a register"},
      {{{Step::Register, {}, {RegisterId::Debug, 0}}}, "reads a register"},
      {Steps(Condition::MostSteps + 1, Count), "at most 1024 steps"}};
  for (const auto &[Program, Message] : Cases)
    EXPECT_THAT(toString(Condition::create(Program).takeError()),
                testing::HasSubstr(Message));
}

TEST(Condition, StopsForAnyBreakAtTheAddress) {
  Counting C;
  for (uint32_t Value : {5, 9, 9, 30, 700})
    C.add(whenCountIs(Value));
  for (uint32_t Value : {9, 30})
    cantFail(C.Dev.removeBreak(0, C.Place, whenCountIs(Value)));
  EXPECT_EQ(C.go(), 5u);
  EXPECT_EQ(C.go(), 9u);
  for (BreakKind Kind : {BreakKind::Trap, BreakKind::Hardware}) {
    uint32_t Before = C.count(0);
    C.add(Kind);
    EXPECT_EQ(C.go(), Before + 1);
    cantFail(C.Dev.removeBreak(0, C.Place, Kind));
  }
  EXPECT_EQ(C.go(), 700u);
}

TEST(Condition, StopsForWhatItCannotTell) {
  const Step Aux{Step::Register, {}, {RegisterId::Aux, 0}};
  for (Steps Doubt :
       {Steps{{Step::Unknown}}, Steps{Aux}, Steps{constant(4), {Step::Load}},
        Steps{Count, constant(0), op(Operator::Divide)}}) {
    Steps Program = {Count, constant(7), op(Operator::Equal)};
    llvm::append_range(Program, Doubt);
    Program.push_back(op(Operator::And));
    Counting C;
    C.add(when(Program));
    EXPECT_EQ(C.go(), 7u);
  }
}

TEST(Condition, ThatIsFalseHoldsNoTileBack) {
  DeviceSpec Spec = cantFail(DeviceSpec::parse("Sim21:tiles=2"));
  Spec.EpochCycles = 500;
  Counting Plain(cantFail(Device::open(Spec))), C(cantFail(Device::open(Spec)));
  C.add(whenCountIs(1 << 30));
  // Whole epochs, since a run on a busy host would cut them into slices.
  for (Device *Dev : {&Plain.Dev, &C.Dev}) {
    cantFail(Dev->resume(Dev->tiles()));
    for (unsigned Epoch = 0; Epoch != 20; ++Epoch)
      EXPECT_TRUE(cantFail(Dev->advance()));
    EXPECT_TRUE(Dev->takeEvents().Stopped.empty());
    cantFail(Dev->interrupt(Dev->tiles()));
  }
  EXPECT_EQ(C.count(0), Plain.count(0));
  EXPECT_EQ(C.Dev.simulation()->counts(0).Cycles,
            Plain.Dev.simulation()->counts(0).Cycles);
}

TEST(Condition, IsJudgedInAReplayToo) {
  Counting C;
  Position Start = cantFail(C.Dev.history()->positions(0))[0];
  EXPECT_EQ(C.go(), std::nullopt);
  cantFail(C.Dev.history()->rewind(0, Start, {}, /*Together=*/true));
  C.add(whenCountIs(123));
  EXPECT_EQ(C.go(), 123u);
}

TEST(Condition, EndsAnEpochOfManyHitsAlikeOnAnyNumberOfThreads) {
  std::vector<uint32_t> Counts[2];
  for (unsigned Threads : {1, 2}) {
    DeviceSpec Spec = cantFail(DeviceSpec::parse("Sim21:tiles=64"));
    Spec.Threads = Threads;
    Counting C(cantFail(Device::open(Spec)));
    cantFail(
        C.Dev.addBreak(TileSet::range(1, 60), C.Place, whenCountIs(1 << 30)));
    C.add(whenCountIs(200));
    EXPECT_EQ(C.go(), 200u);
    EXPECT_GT(C.Epochs, 2u);
    Counts[Threads - 1] =
        cantFail(C.Dev.readRegister(C.Dev.tiles(), Supervisor, Counter));
  }
  EXPECT_EQ(Counts[0], Counts[1]);
}
