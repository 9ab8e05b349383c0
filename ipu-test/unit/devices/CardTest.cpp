//===-- CardTest.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A card is stood in for by a simulator that runs by itself, and of which the
// device gets nothing but the BAR.

#include "Fixtures.h"
#include "ipu/access/SelfTest.h"
#include "ipu/access/card/CardDevice.h"
#include "llvm/Support/Endian.h"
#include <gmock/gmock.h>

using namespace ipu;
using namespace ipu::test;
using namespace llvm;
using testing::HasSubstr;

namespace {
class Card : public testing::Test {
  struct RunningPort : Port {
    explicit RunningPort(Card &Owner) : Owner(Owner) {}
    uint32_t read(uint32_t Offset) override {
      Owner.Chip.advance(/*Cycles=*/12);
      return Owner.Chip.Sim->getPort(0).read(Offset);
    }
    void write(uint32_t Offset, uint32_t Value) override {
      ++Owner.Writes;
      Owner.HasCutIn |=
          Offset % tdi::TileStride == tdi::DBG_RBRK * tdi::RegisterStride &&
          tdi::DBG_RBRK_ATOV.get(Value) && (Value >> Supervisor & 1);
      Owner.Chip.Sim->getPort(0).write(Offset, Value);
    }
    Card &Owner;
  };

protected:
  /// For ever: each worker counts in a word of its own, then the tiles meet.
  Card()
      : Program(Rig::link({SETZI_mz(0, Kernel), SETZI_mz(1, Data),
                           RUNALL_mmz(0, 1, 1), SYNC_z(SyncZone::LOCAL),
                           SYNC_z(SyncZone::INTERNAL), BRI_t(inEntry(2))},
                          {LD32_mmmz(0, mreg::VertexBase, Zero, 0),
                           ADD_mmz(0, 0, 1),
                           ST32_mmmz(0, mreg::VertexBase, Zero, 0)})) {
    for (unsigned Tile : {0, 1}) {
      Chip.on(Tile).load(Program);
      Chip.resume();
    }
    Chip.advance(1000);
    std::vector<std::unique_ptr<Port>> Ports;
    Ports.push_back(std::make_unique<RunningPort>(*this));
    Dev = std::make_unique<CardDevice>(spec("Hw:tiles=2"), std::move(Ports));
  }

  uint32_t count() { return Chip.on(0).memory(Data, 1).front(); }
  bool isCounting() {
    uint32_t Before = count();
    Chip.advance(1000);
    return count() > Before + 5;
  }
  TileStatus status(unsigned Tile) { return cantFail(Dev->status(Tile))[0]; }

  Rig Chip{2};
  unsigned Writes = 0;
  /// Whether a break was asked for that could interrupt an exchange.
  bool HasCutIn = false;
  std::shared_ptr<const Image> Program;
  std::unique_ptr<Device> Dev;
};
} // namespace

TEST_F(Card, IsOnlyReadUntilATileIsAdopted) {
  EXPECT_TRUE(Dev->tilesIn(TileState::Idle).empty());
  EXPECT_FALSE(Dev->simulation());
  for (const SelfTestResult &Result : cantFail(selfTest(*Dev)))
    EXPECT_EQ(Result.Detail, "") << Result.Check;
  EXPECT_THAT(message(Dev->load(0, Program, {})),
              HasSubstr("nothing is loaded"));
  EXPECT_FALSE(cantFail(Dev->advance()));
  Dev.reset();
  EXPECT_EQ(Writes, 0u);
  EXPECT_TRUE(isCounting());
}

TEST_F(Card, StopsAtABreakpointAndSteps) {
  cantFail(Dev->adopt(Dev->tiles(), Program));
  EXPECT_FALSE(isCounting());
  cantFail(Dev->addBreak(0, inEntry(5), BreakKind::Trap));
  EXPECT_EQ(cantFail(BoundedRun(*Dev).run(Dev->tiles())).Causes, TileSet(0));
  EXPECT_EQ(status(0).Contexts[Supervisor].PC, inEntry(5));

  std::vector<uint8_t> Bytes = cantFail(Dev->readMemory(0, Data, 64));
  EXPECT_EQ(support::endian::read32le(&Bytes[20]), count());
  cantFail(Dev->resume(0, {0, /*Step=*/1}));
  EXPECT_EQ(status(0).Contexts[Supervisor].PC, inEntry(2));
}

TEST_F(Card, JudgesAConditionByItself) {
  using Step = Condition::Step;
  cantFail(Dev->adopt(Dev->tiles(), Program));
  uint32_t Wanted = count() + 40;
  Break Reached(
      cantFail(Condition::create({{Step::Constant, {{}, Data}},
                                  {Step::Load},
                                  {Step::Constant, {{}, Wanted}},
                                  {Step::Apply, {}, {}, Operator::Equal}})));
  cantFail(Dev->addBreak(0, inEntry(5), Reached));
  EXPECT_EQ(cantFail(BoundedRun(*Dev).run(Dev->tiles())).Causes, TileSet(0));
  EXPECT_EQ(count(), Wanted);
}

TEST_F(Card, StopsWithoutOverridingAnExchange) {
  auto Overrides = [&] {
    return tdi::DBG_RBRK_ATOV.get(Chip.on(0).read(tdi::DBG_RBRK));
  };
  ASSERT_TRUE(Overrides());
  cantFail(Dev->adopt(Dev->tiles(), Program));
  EXPECT_FALSE(Overrides());
  cantFail(Dev->resume(Dev->tiles()));
  EXPECT_TRUE(Overrides());
  cantFail(Dev->interrupt(Dev->tiles()));
  EXPECT_FALSE(Overrides());
  Dev.reset();
  EXPECT_TRUE(Overrides());
  EXPECT_FALSE(HasCutIn);
}

TEST_F(Card, LeavesASystemCallToTheProgramsOwnHost) {
  std::shared_ptr<const Image> Asks =
      Rig::link({SETZI_mz(0, SystemCall::GetTile), TRAP_z(SystemCallTrap)});
  Chip.on(0).load(Asks);
  Chip.resume();
  Chip.advance(100);
  cantFail(Dev->adopt(0, Asks));
  EXPECT_EQ(status(0).Contexts[Supervisor].Reason, StopReason::Trap);
  Dev.reset();
  Chip.advance(100);
  EXPECT_EQ(Chip.exception(Supervisor), Exception::PBRK1);
  EXPECT_EQ(Chip.m(Supervisor, 0), uint32_t(SystemCall::GetTile));
}

TEST_F(Card, KeepsWhatTheProgramWritesOverATrap) {
  std::shared_ptr<const Image> Writes = Rig::link(
      {SETZI_mz(0, Kernel), SETZI_mz(1, 7), ST32_mmmz(1, 0, Zero, 0)}, {Nop});
  Chip.on(0).load(Writes);
  cantFail(Dev->adopt(0, Writes));
  cantFail(Dev->addBreak(0, Kernel, BreakKind::Trap));
  EXPECT_EQ(cantFail(BoundedRun(*Dev).run(0)).Causes, TileSet(0));
  cantFail(Dev->removeBreak(0, Kernel, BreakKind::Trap));
  EXPECT_EQ(Chip.memory(Kernel, 1), Words{7});
}

TEST_F(Card, StopsACallBeforeABarrier) {
  cantFail(Dev->adopt(Dev->tiles(), Program));
  cantFail(Dev->addBreak(0, inEntry(5), BreakKind::Trap));
  cantFail(BoundedRun(*Dev).run(Dev->tiles()));
  cantFail(Dev->writeRegister(0, Supervisor, {RegisterId::Control, scsr::PC},
                              Entry));
  RunPlan Call;
  Call.IsCall = true;
  cantFail(BoundedRun(*Dev).run(0, Call));
  ContextStatus Caller = status(0).Contexts[Supervisor];
  EXPECT_EQ(Caller.PC, inEntry(4));
  EXPECT_EQ(Caller.State, ContextState::ExceptedDebug);
  EXPECT_TRUE(Caller.hasCause(CauseKind::CallNeedsOtherTiles));
}

TEST_F(Card, LeavesTheCallOfADebuggerThatHasVanished) {
  constexpr RegisterId M0{RegisterId::Main, 0};
  cantFail(Dev->adopt(Dev->tiles(), Program));
  cantFail(Dev->addBreak(0, inEntry(5), BreakKind::Trap));
  cantFail(BoundedRun(*Dev).run(Dev->tiles()));
  std::vector<uint32_t> Before = cantFail(Dev->readRegister(0, Supervisor, M0));

  cantFail(Dev->beginCall(0, Supervisor));
  cantFail(Dev->writeRegister(0, Supervisor, M0, ~Before[0]));
  cantFail(Dev->writeRegister(0, Supervisor, {RegisterId::Control, scsr::PC},
                              inEntry(4)));
  RunPlan Call;
  Call.IsCall = true;
  cantFail(Dev->resume(0, Call));
  static_cast<LocalDevice &>(*Dev).abandon(0);
  EXPECT_EQ(status(0).State, TileState::Stopped);
  EXPECT_EQ(status(0).cause(), std::nullopt);
  EXPECT_EQ(status(0).Contexts[Supervisor].PC, inEntry(5));
  EXPECT_EQ(cantFail(Dev->readRegister(0, Supervisor, M0)), Before);
}

TEST_F(Card, HasOneWatchAndItSeesStores) {
  cantFail(Dev->adopt(Dev->tiles(), Program));
  EXPECT_THAT(message(Dev->addWatch(0, {1, Data, 4, Watch::NoStores, true})),
              HasSubstr("need a simulated device"));
  cantFail(Dev->addWatch(0, {1, Data, 4}));
  EXPECT_THAT(message(Dev->addWatch(0, {2, Data + 4, 4})),
              HasSubstr("need a simulated device"));
  uint32_t Before = count();
  EXPECT_EQ(cantFail(BoundedRun(*Dev).run(Dev->tiles())).Causes, TileSet(0));
  EXPECT_EQ(status(0).Contexts[Worker0].Reason, StopReason::Watchpoint);
  EXPECT_EQ(count(), Before + 1);
}

TEST_F(Card, DoesNotWaitForATileThatItHolds) {
  cantFail(Dev->adopt(Dev->tiles(), Program));
  cantFail(Dev->resume(0, {AllContexts, 0, 0, /*StopIfStalled=*/true}));
  while (cantFail(Dev->advance()))
    ;
  EXPECT_EQ(Dev->takeEvents().Stopped, TileSet(0));
  EXPECT_EQ(status(0).Contexts[Supervisor].Reason, StopReason::Stall);
}

TEST_F(Card, RunsOnUnchangedOnceTheDebuggerHasGone) {
  cantFail(Dev->adopt(Dev->tiles(), Program));
  cantFail(Dev->addBreak(Dev->tiles(), inKernel(1), BreakKind::Trap));
  cantFail(Dev->addBreak(1, inEntry(2), BreakKind::Hardware));
  cantFail(Dev->addWatch(0, {1, Data, 4}));
  cantFail(BoundedRun(*Dev).run(Dev->tiles()));
  Dev.reset();
  EXPECT_TRUE(isCounting());
  EXPECT_EQ(Chip.memory(inKernel(1), 1), Words{ADD_mmz(0, 0, 1)});
}
