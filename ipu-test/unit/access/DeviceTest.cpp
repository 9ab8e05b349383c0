//===-- DeviceTest.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu-test/unit/sim/Rig.h"
#include "ipu/access/ChipRun.h"
#include "ipu/access/Host.h"
#include "ipu/analysis/diagnosis/Diagnosis.h"
#include "ipu/analysis/tiles/TileGroups.h"
#include "ipu/arch/HostCalls.h"
#include "ipu/image/CodeStructure.h"
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

using namespace ipu;
using namespace ipu::test;
using llvm::cantFail;

namespace {

/// Each worker fills eight words with 1 to 8 in a loop, and the supervisor then
/// exits with the last of worker 5's.
const Words Filler = {ADD_mms(0, mreg::VertexBase, 0),
                      SETZI_mz(1, 0),
                      Nop,
                      RPT_zz(8, 1),
                      paired(ADD_mms(1, 1, 1)),
                      paired(FNop),
                      paired(ST32STEP_mmms(1, Zero, 0, 1)),
                      paired(FNop)};
const Words Launcher = {
    SETZI_mz(0, Kernel),           SETZI_mz(1, Data),
    RUNALL_mmz(0, 1, 8),           SYNC_z(SyncZone::LOCAL),
    SYNC_z(SyncZone::INTERNAL),    LD32_mmmz(1, 1, Zero, 47),
    SETZI_mz(0, SystemCall::Exit), TRAP_z(SystemCallTrap)};

struct Chip : ChipRun {
  explicit Chip(std::unique_ptr<Device> Opened = cantFail(
                    Device::open(cantFail(DeviceSpec::parse("Sim21:tiles=2")))))
      : ChipRun(*Opened), Owned(std::move(Opened)) {
    cantFail(Dev.load(Dev.tiles(), Program, {}));
  }

  TileSet takeStops() override { return Dev.takeEvents().Stopped; }
  bool cancelled() override { return false; }
  Result go() { return cantFail(run(Dev.tiles())); }
  TileStatus status(unsigned Tile) {
    return cantFail(Dev.status(Tile)).front();
  }
  std::vector<uint8_t> read(uint32_t Address, uint32_t Size) {
    return cantFail(Dev.readMemory(0, Address, Size));
  }

  using ChipRun::Dev;
  std::unique_ptr<Device> Owned;
  std::shared_ptr<const Image> Program = Rig::link(Launcher, Filler);
};

} // namespace

RC_GTEST_PROP(Device, InjectedAndDirectReadsAgree, (uint8_t Offset)) {
  Chip C;
  auto Bytes = *rc::gen::container<std::vector<uint8_t>>(
      *rc::gen::inRange(33, 99), rc::gen::arbitrary<uint8_t>());
  cantFail(C.Dev.writeMemory(0, Data + Offset, Bytes));
  RC_ASSERT(C.read(Data + Offset, Bytes.size()) == Bytes);
  for (size_t At = 0; At + 3 <= Bytes.size(); At += 3)
    RC_ASSERT(C.read(Data + Offset + At, 3) ==
              llvm::ArrayRef(Bytes).slice(At, 3).vec());
}

TEST(Device, LoadsWhatTheInterfaceThenReads) {
  Chip C;
  std::vector<uint8_t> Wanted(32);
  for (uint32_t Address : {Entry, Kernel}) {
    C.Program->read(Address, Wanted);
    EXPECT_EQ(C.read(Address, 32), Wanted);
  }
}

TEST(Device, CountsTrapsAndHidesThem) {
  Chip C;
  std::vector<uint8_t> Before = C.read(Kernel, 8);
  for (int Use = 0; Use != 2; ++Use)
    cantFail(C.Dev.addBreak(0, inKernel(1), BreakKind::Trap));
  cantFail(C.Dev.removeBreak(0, inKernel(1), BreakKind::Trap));
  EXPECT_EQ(C.read(Kernel, 8), Before);

  EXPECT_EQ(C.go().Causes, TileSet(0));
  for (unsigned Worker = 1; Worker != NumContexts; ++Worker)
    EXPECT_EQ(C.status(0).Contexts[Worker].Reason, StopReason::Breakpoint);
  EXPECT_EQ(C.status(1).State, TileState::Waiting);
  EXPECT_EQ(C.go().Kind, ChipRun::Result::Ended);
}

TEST(Device, ARefusedCallChangesNoTile) {
  Chip C;
  cantFail(C.Dev.addBreak(1, inEntry(1), BreakKind::Hardware));
  EXPECT_THAT(
      toString(C.Dev.addBreak(C.Dev.tiles(), inEntry(2), BreakKind::Hardware)),
      testing::HasSubstr("that of tile 1"));
  EXPECT_THAT(toString(C.Dev.resume(TileSet::range(0, 3))),
              testing::HasSubstr("there is no tile 2"));
  EXPECT_EQ(C.go().Causes, TileSet(1));
}

TEST(Device, BreaksMoveToTheStartOfABundle) {
  Chip C;
  for (unsigned Word = 0; Word != 9; ++Word)
    EXPECT_EQ(findBreakPlace(*C.Program, inKernel(Word)),
              inKernel(Word == 5 || Word == 7 ? Word - 1 : Word));
  EXPECT_TRUE(
      llvm::errorToBool(C.Dev.addBreak(0, inKernel(7), BreakKind::Trap)));
}

RC_GTEST_PROP(Device, NoMeddlingChangesTheResult,
              (const std::vector<uint32_t> &Choices)) {
  Chip C;
  unsigned Watches = 0;
  for (uint32_t Choice : Choices) {
    unsigned Tile = Choice / 8 % 2, Rest = Choice / 16;
    uint32_t Code = findBreakPlace(
        *C.Program, Rest % 2 ? inKernel(Rest / 2 % 9) : inEntry(Rest / 2 % 8));
    auto Kind = Rest / 32 % 2 ? BreakKind::Hardware : BreakKind::Trap;
    unsigned Step = 1u << Rest % NumContexts;
    // Many of these are refused, which must do no harm either.
    switch (Choice % 8) {
    case 0:
      consumeError(C.Dev.addBreak(Tile, Code, Kind));
      break;
    case 1:
      consumeError(C.Dev.removeBreak(Tile, Code, Kind));
      break;
    case 2:
      consumeError(C.Dev.addWatch(Tile, {++Watches, Data + Rest % 192, 4}));
      break;
    case 3:
      consumeError(C.Dev.removeWatch(Tile, Rest % (Watches + 1)));
      break;
    case 4:
      consumeError(C.Dev.interrupt(Tile));
      break;
    case 5:
      consumeError(C.Dev.resume(Tile, {Rest / 8 & AllContexts & ~Step, Step}));
      break;
    case 6:
      consumeError(C.Dev.resume(Tile));
      break;
    default:
      cantFail(C.Dev.advance());
    }
  }

  cantFail(C.Dev.interrupt(C.Dev.tiles()));
  C.takeStops();
  ChipRun::Result Last = C.go();
  for (unsigned Stops = 0; Last.Kind == ChipRun::Result::Stopped; Last = C.go())
    RC_ASSERT(++Stops < 1000u);
  RC_ASSERT(Last.Kind == ChipRun::Result::Ended);
  RC_ASSERT(C.status(0).ExitStatus == 8 && C.status(1).ExitStatus == 8);
  for (unsigned Word = 0; Word != 48; ++Word)
    RC_ASSERT(C.read(Data + 4 * Word, 1).front() == Word % 8 + 1);
}

TEST(Device, GivesOutputInTheMiddleOfAnEndlessEpoch) {
  DeviceSpec Spec = cantFail(DeviceSpec::parse("Sim21:tiles=2"));
  Spec.EpochCycles = uint64_t(1) << 60;
  std::unique_ptr<Device> Dev = cantFail(Device::open(Spec));
  constexpr uint32_t Size = 200000;
  cantFail(Dev->load(Dev->tiles(),
                     Rig::link({SETZI_mz(0, SystemCall::Write), SETZI_mz(1, 1),
                                SETZI_mz(2, Data), SETZI_mz(3, Size),
                                TRAP_z(SystemCallTrap), BRI_t(inEntry(0))}),
                     {}));
  cantFail(Dev->resume(Dev->tiles()));
  for (unsigned Writes = 0; Writes < 50;) {
    ASSERT_TRUE(cantFail(Dev->advanceAhead()));
    std::vector<TileOutput> Output = Dev->takeEvents().Output;
    EXPECT_LT(Output.size() * Size, 5u << 20);
    for (const TileOutput &One : Output)
      EXPECT_EQ(One.Tile, Writes++ % 2);
  }
  cantFail(Dev->interrupt(Dev->tiles()));
  EXPECT_EQ(Dev->tilesIn(TileState::Stopped), Dev->tiles());
}

TEST(Epochs, ASliceEndsAfterAStopButKeepsItBack) {
  std::unique_ptr<Device> Dev =
      cantFail(Device::open(cantFail(DeviceSpec::parse("Sim21:tiles=2"))));
  cantFail(Dev->load(0, Rig::link({}), {}));
  // Much output ends a slice, as much time does.
  cantFail(Dev->load(
      1,
      Rig::link({SETZI_mz(7, 29), SETZI_mz(0, SystemCall::Write),
                 SETZI_mz(1, 1), SETZI_mz(2, Data), SETZI_mz(3, 1 << 18),
                 TRAP_z(SystemCallTrap), BRNZDEC_mt(7, inEntry(1))}),
      {}));
  cantFail(Dev->resume(Dev->tiles()));
  size_t Writes = 0, Slices = 0;
  TileSet Stopped;
  for (; Stopped.empty(); ++Slices) {
    cantFail(Dev->advanceAhead());
    DeviceEvents Events = Dev->takeEvents();
    Writes += Events.Output.size();
    Stopped = Events.Stopped;
  }
  EXPECT_GT(Slices, 1u);
  EXPECT_EQ(Writes, 30u);
  EXPECT_EQ(Stopped, Dev->tiles());
}

TEST(Reports, SayThatATileWaitsForTheHost) {
  struct Silent : Host {
    llvm::Expected<Reply> serve(std::vector<HostMessage>, bool) override {
      return Reply();
    }
  };
  std::unique_ptr<Device> Dev =
      cantFail(Device::open(cantFail(DeviceSpec::parse("Sim21:tiles=2"))));
  Dev->setHost(std::make_shared<Silent>());
  cantFail(Dev->load(
      Dev->tiles(),
      Rig::link({SETZI_mz(0, HostReceiveCall), SETZI_mz(1, inEntry(4)),
                 SETZI_mz(2, 1), TRAP_z(SystemCallTrap), Data, 1}),
      {}));
  cantFail(Dev->resume(Dev->tiles()));
  EXPECT_FALSE(cantFail(Dev->advance()));
  cantFail(Dev->interrupt(1));

  for (const TileGroup &Group : cantFail(groupTiles(*Dev, Dev->tiles())))
    EXPECT_EQ(Group.Reason, "waiting for the host");
  UnwinderCache Unwinders;
  DiagnosisRequest Request;
  Request.Tiles = Dev->tiles();
  Diagnosis Found = cantFail(diagnose(*Dev, Unwinders, Request, [](unsigned) {
    return llvm::Error::success();
  }));
  ASSERT_EQ(Found.Findings.size(), 2u);
  for (const auto &Finding : Found.Findings)
    EXPECT_EQ(Finding.Message, "waiting for data from the host program");
  EXPECT_TRUE(Found.Suspects.empty());
}
