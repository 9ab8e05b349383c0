//===-- RemoteTest.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Caller.h"
#include <future>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

using namespace ipu;
using namespace ipu::test;
using namespace llvm;

/// Three times, a tile spins for longer the higher its number, writes, runs its
/// workers and meets the others. Then it exits.
static std::shared_ptr<const Image> makeProgram() {
  return Rig::link({SETZI_mz(0, 4),
                    TRAP_z(1),
                    ADD_mmz(7, 0, 1),
                    SETZI_mz(6, 2),
                    /*4*/ MUL_mms(5, 7, 9000),
                    BRNZDEC_mt(5, inEntry(5)),
                    SETZI_mz(0, 1),
                    SETZI_mz(1, 1),
                    SETZI_mz(2, Data),
                    SETZI_mz(3, 2),
                    TRAP_z(1),
                    /*11*/ SETZI_mz(0, Kernel),
                    SETZI_mz(1, Data),
                    RUNALL_mmz(0, 1, 1),
                    SYNC_z(SyncZone::LOCAL),
                    SYNC_z(SyncZone::INTERNAL),
                    BRNZDEC_mt(6, inEntry(4)),
                    /*17*/ SETZI_mz(0, 0),
                    ADD_mmz(1, 7, 0),
                    TRAP_z(1)},
                   {LD32_mmmz(0, mreg::VertexBase, Zero, 0), ADD_mmz(0, 0, 1),
                    ST32_mmmz(0, mreg::VertexBase, Zero, 0)});
}

namespace {
struct Remote {
  explicit Remote(StringRef Device)
      : Pool(makePool(Device)),
        Dev(cantFail(openRemoteDevice(
            std::make_unique<DirectChannel>(*Pool, RoundTrips), "here", "0"))) {
  }

  unsigned takeRoundTrips() { return std::exchange(RoundTrips, 0); }

  unsigned RoundTrips = 0;
  std::unique_ptr<DevicePool> Pool;
  std::unique_ptr<Device> Dev;
};

} // namespace

RC_GTEST_PROP(Remote, GivesWhatTheDeviceItselfGives,
              (const std::vector<uint64_t> &Calls)) {
  std::shared_ptr<const Image> Program = makeProgram();
  std::unique_ptr<Device> Local = cantFail(Device::open(spec("Sim21:tiles=3")));
  Remote Far("Sim21:tiles=3");
  Caller Here(*Local, Program), There(*Far.Dev, Program);
  for (uint64_t Call : Calls)
    RC_ASSERT(Here.call(Call) == There.call(Call));
  RC_ASSERT(Here.describeTiles() == There.describeTiles());
}

TEST(Remote, AFullChipOneTileAtATimeTakesFewRoundTrips) {
  Remote Far("Sim21:tiles=1472");
  Device &Dev = *Far.Dev;
  std::shared_ptr<const Image> Program = makeProgram();
  for (unsigned Tile : Dev.tiles())
    cantFail(Dev.load(Tile, Program, {}));
  for (unsigned Tile : Dev.tiles()) {
    ASSERT_TRUE(cantFail(Dev.status(Tile)).front().Held);
    cantFail(Dev.addBreak(Tile, inEntry(3), BreakKind::Trap));
  }
  EXPECT_EQ(Far.takeRoundTrips(), 2u);

  EXPECT_EQ(cantFail(BoundedRun(Dev).run(Dev.tiles())).Causes, Dev.tiles());
  for (unsigned Tile : Dev.tiles()) {
    ASSERT_EQ(cantFail(Dev.readRegister(Tile, 0, {RegisterId::Main, 7})),
              Words{Tile + 1});
    ASSERT_EQ(cantFail(Dev.readMemory(Tile, inEntry(3), 1)).front(), 2);
  }
  EXPECT_LE(Far.takeRoundTrips(), 9u);
}

TEST(Remote, AStepBringsWhatTheLastStopNeeded) {
  Remote Far("Sim21:tiles=1");
  Device &Dev = *Far.Dev;
  cantFail(Dev.load(0, makeProgram(), {}));
  for (unsigned Step = 1; Step != 5; ++Step) {
    Far.takeRoundTrips();
    cantFail(Dev.resume(0, {0, /*Step=*/1}));
    EXPECT_FALSE(cantFail(Dev.advanceAhead()));
    EXPECT_EQ(Dev.takeEvents().Stopped, TileSet(0));
    EXPECT_EQ(cantFail(Dev.readRegister(0, 0, {RegisterId::Control, scsr::PC})),
              Words{inEntry(Step)});
    for (uint16_t M = 0; M != RegistersPerFile; ++M) {
      cantFail(Dev.readRegister(0, 0, {RegisterId::Main, M}));
      cantFail(Dev.readMemory(0, Data + 4 * M, 4));
    }
    EXPECT_EQ(Far.RoundTrips, Step == 1 ? 4u : 1u);
  }
}

TEST(Remote, LeavingRemovesBreaksAndLetsTilesRun) {
  unsigned RoundTrips = 0;
  std::promise<int> Status;
  std::unique_ptr<DevicePool> Pool = cantFail(DevicePool::create(
      {spec("Sim21:tiles=1")}, [&](Device &Dev, const DeviceEvents &Events) {
        if (!Events.Stopped.empty())
          Status.set_value(cantFail(Dev.status(0)).front().ExitStatus);
      }));
  std::unique_ptr<Device> Dev = cantFail(openRemoteDevice(
      std::make_unique<DirectChannel>(*Pool, RoundTrips), "here", "0"));
  cantFail(Dev->load(0, makeProgram(), {}));
  cantFail(Dev->addBreak(0, inEntry(4), BreakKind::Trap));
  cantFail(Dev->addBreak(0, inEntry(4), BreakKind::Trap));
  cantFail(Dev->addBreak(0, inKernel(1), BreakKind::Hardware));
  cantFail(Dev->addWatch(0, {1, Data, 4}));
  cantFail(Dev->addWatch(0, {2, Data + 4, 4}));
  EXPECT_EQ(cantFail(BoundedRun(*Dev).run(0)).Causes, TileSet(0));
  Dev.reset();
  EXPECT_EQ(Status.get_future().get(), 1);
}

TEST(Remote, ALostServerStopsTheRunningTilesAndSaysWhy) {
  struct Failing : DirectChannel {
    using DirectChannel::DirectChannel;
    Error check() override {
      return IsGone ? createStringError("gone") : Error::success();
    }
    bool IsGone = false;
  };
  unsigned RoundTrips = 0;
  std::unique_ptr<DevicePool> Pool = makePool("Sim21:tiles=2");
  auto Link = std::make_unique<Failing>(*Pool, RoundTrips);
  bool &IsGone = Link->IsGone;
  auto Dev = cantFail(openRemoteDevice(std::move(Link), "here", "0"));
  cantFail(Dev->load(Dev->tiles(), makeProgram(), {}));
  cantFail(Dev->resume(1));
  cantFail(Dev->readMemory(0, Data, 4));

  IsGone = true;
  EXPECT_EQ(message(Dev->advance().takeError()), "gone");
  EXPECT_EQ(Dev->takeEvents().Stopped, TileSet(1));
  EXPECT_EQ(message(Dev->status(1).takeError()), "gone");
  EXPECT_EQ(message(Dev->readMemory(0, Data, 4).takeError()), "gone");
  EXPECT_EQ(message(Dev->kill(0)), "gone");
}
