//===-- PodTest.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Caller.h"
#include "Job.h"
#include "ipu/access/ReverseRun.h"
#include "ipu/arch/Registers.h"
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

using namespace ipu;
using namespace ipu::test;
using namespace llvm;
using testing::HasSubstr;

/// Each turn, a tile spins for longer the higher its number, writes its first
/// word, takes the next IPU's second, runs its workers, and meets its own IPU.
/// It exits with its first word.
static std::shared_ptr<const Image> makeProgram(unsigned Turns = 3) {
  return Rig::link({SETZI_mz(0, 4),
                    TRAP_z(1),
                    ADD_mmz(7, 0, 1),
                    SETZI_mz(6, Turns - 1),
                    /*4*/ MUL_mms(5, 7, 3000),
                    BRNZDEC_mt(5, inEntry(5)),
                    SETZI_mz(0, 1),
                    SETZI_mz(1, 1),
                    SETZI_mz(2, Data),
                    SETZI_mz(3, 2),
                    TRAP_z(1),
                    /*11*/ GET_mz(4, scsr::INCOMING_MUX),
                    AND_mmz(1, 7, 1),
                    SETZI_mz(3, 1 << 16),
                    OR_mmm(1, 1, 3),
                    PUT_zm(scsr::INCOMING_MUX, 1),
                    PUT_zm(scsr::INCOMING_BASE, 2),
                    SYNC_z(SyncZone::GS1),
                    DELAY_z(79),
                    SEND_zzz(0, Data / 4 + 1, 3),
                    DELAY_z(169),
                    PUT_zm(scsr::INCOMING_MUX, 4),
                    /*22*/ LD32_mmmz(0, 2, Zero, 0),
                    ADD_mmm(0, 0, 7),
                    ST32_mmmz(0, 2, Zero, 1),
                    SETZI_mz(0, Kernel),
                    RUNALL_mmz(0, 2, 2),
                    SYNC_z(SyncZone::LOCAL),
                    SYNC_z(SyncZone::INTERNAL),
                    BRNZDEC_mt(6, inEntry(4)),
                    /*30*/ SETZI_mz(0, 0),
                    LD32_mmmz(1, 2, Zero, 0),
                    TRAP_z(1)},
                   {LD32_mmmz(0, mreg::VertexBase, Zero, 2), ADD_mmz(0, 0, 1),
                    ST32_mmmz(0, mreg::VertexBase, Zero, 2)});
}

RC_GTEST_PROP(Shares, DealEachIPUOutOnceAndEvenly, ()) {
  const unsigned IPUs = *rc::gen::inRange(1u, MaxIPUs + 1);
  const Shares Deal = {*rc::gen::inRange(1u, IPUs + 1), IPUs, 3};
  unsigned Next = 0;
  for (unsigned Rank = 0; Rank != Deal.Ranks; ++Rank) {
    const TileSet Tiles = Deal.getTiles(Rank);
    RC_ASSERT(Tiles.size() / 3 - IPUs / Deal.Ranks <= 1u);
    for (unsigned Tile : Tiles) {
      RC_ASSERT(Tile == Next++);
      RC_ASSERT(Deal.getOwner(Tile) == Rank);
    }
  }
  RC_ASSERT(Next == 3 * IPUs);
}

/// What the program leaves on each tile of three IPUs of two, by hand.
static std::vector<int> getStatuses(unsigned Turns) {
  std::vector<int> First(6), Second(6);
  while (Turns--) {
    for (unsigned Tile = 0; Tile != 6; ++Tile)
      First[Tile] = Second[(Tile / 2 + 1) % 3 * 2 + (Tile + 1) % 2];
    for (unsigned Tile = 0; Tile != 6; ++Tile)
      Second[Tile] = First[Tile] + Tile + 1;
  }
  return First;
}

static std::vector<int> runToEnd(Device &Dev) {
  EXPECT_EQ(cantFail(BoundedRun(Dev).run(Dev.tiles())).Kind,
            ChipRun::Result::Ended);
  std::vector<int> Statuses;
  for (const TileStatus &Status : cantFail(Dev.status(Dev.tiles())))
    Statuses.push_back(Status.ExitStatus);
  return Statuses;
}

TEST(Pod, WordsCrossRanks) {
  for (unsigned Count : {1, 2, 3}) {
    Job Ranks(Count);
    auto Dev = cantFail(Ranks.Shared->open(spec("Sim21:ipus=3,tiles=2")));
    cantFail(Dev->load(Dev->tiles(), makeProgram(5), {}));
    EXPECT_EQ(runToEnd(*Dev), getStatuses(5));
  }
}

RC_GTEST_PROP(Pod, GivesWhatOneProcessGives,
              (const std::vector<uint64_t> &Calls)) {
  const DeviceSpec Spec = spec("Sim21:ipus=3,tiles=2,jit=off");
  std::shared_ptr<const Image> Program = makeProgram();
  Job Ranks(*rc::gen::element(2, 3));
  // A debugger rewinds ranks only through a server. Its client reads ahead,
  // which can leave an empty entry in a journal for a rewind to take back.
  const bool IsServed = *rc::gen::arbitrary<bool>();
  Job Alone(1);
  std::unique_ptr<Device> One =
      cantFail(IsServed ? Alone.Shared->open(Spec) : Device::open(Spec));
  std::unique_ptr<Device> Many = cantFail(Ranks.Shared->open(Spec));
  for (Device *Dev : {One.get(), Many.get()})
    cantFail(Dev->history()->setHistoryBudget(64 << 20));
  Caller Here(*One, Program), There(*Many, Program);
  Here.CountsEpochs = There.CountsEpochs = false;
  Here.MayRewind = There.MayRewind = IsServed;
  for (uint64_t Call : Calls) {
    auto Make = hash_value(~Call) % 4 ? &Caller::call : &Caller::lookBack;
    RC_ASSERT((Here.*Make)(Call) == (There.*Make)(Call));
    RC_ASSERT(Here.describeTiles() == There.describeTiles());
  }
}

// The ranks lose the start of their histories at different times.
TEST(Pod, ReplaysFromWhereverHistoryStarts) {
  constexpr unsigned Turns = 300;
  for (uint64_t Budget : {96 << 10, 256 << 10, 384 << 10}) {
    Job Ranks(2);
    auto Dev = cantFail(Ranks.Shared->open(spec("Sim21:ipus=3,tiles=2")));
    cantFail(Dev->history()->setHistoryBudget(Budget));
    cantFail(Dev->load(Dev->tiles(), makeProgram(Turns), {}));
    EXPECT_EQ(runToEnd(*Dev), getStatuses(Turns));
    auto Stops = [](unsigned, const TileStatus &) { return true; };
    auto GivesUp = [](uint64_t) { return false; };
    for (unsigned Lead : {0, 5}) {
      cantFail(ReverseRun(*Dev, Stops, GivesUp)
                   .run(Dev->tiles(), Lead, std::nullopt, 0));
      Dev->takeEvents();
      EXPECT_EQ(runToEnd(*Dev), getStatuses(Turns)) << Budget;
    }
  }
}

TEST(Pod, OnlyTheOwnerHearsOfARead) {
  Job Ranks(3);
  auto Dev = cantFail(Ranks.Shared->open(spec("Sim21:ipus=3,tiles=2")));
  cantFail(Dev->load(Dev->tiles(), makeProgram(), {}));
  cantFail(Dev->writeMemory(5, Data, {42}));
  cantFail(Dev->status(5));
  std::fill(Ranks.Messages.begin(), Ranks.Messages.end(), 0);
  EXPECT_THAT(cantFail(Dev->readMemory(TileSet::range(4, 6), Data, 1)),
              testing::ElementsAre(0, 42));
  EXPECT_THAT(Ranks.Messages, testing::ElementsAre(1, 0, 1));
}

TEST(Pod, RefusesWhatItCannotShare) {
  Job Ranks(3);
  EXPECT_THAT(message(Ranks.Shared->open(spec("Sim21:ipus=2")).takeError()),
              HasSubstr("3 ranks cannot share 2 IPUs"));
  EXPECT_THAT(message(Ranks.Shared->open(spec("Hw:ipus=4")).takeError()),
              HasSubstr("only a simulated device"));
  cantFail(Ranks.Shared->open(spec("Sim21:ipus=3")));
}
