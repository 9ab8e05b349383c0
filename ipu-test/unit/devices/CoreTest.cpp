//===-- CoreTest.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/core/Core.h"
#include "Fixtures.h"
#include "ipu/access/card/CardDevice.h"
#include "llvm/ADT/StringExtras.h"
#include <gmock/gmock.h>
#include <random>
#include <rapidcheck/gtest.h>

using namespace ipu;
using namespace ipu::test;
using namespace llvm;
using testing::HasSubstr;

/// For ever: each worker counts in a word of its own, then the tiles meet.
static std::shared_ptr<const Image> makeProgram() {
  return Rig::link({SETZI_mz(0, Kernel), SETZI_mz(1, Data), RUNALL_mmz(0, 1, 1),
                    SYNC_z(SyncZone::LOCAL), SYNC_z(SyncZone::INTERNAL),
                    BRI_t(inEntry(2))},
                   {LD32_mmmz(0, mreg::VertexBase, Zero, 0), ADD_mmz(0, 0, 1),
                    ST32_mmmz(0, mreg::VertexBase, Zero, 0)});
}

static std::string save(Device &Dev) {
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  cantFail(writeCore(Dev, {}, OS));
  return Bytes;
}

static std::unique_ptr<Device> reopen(StringRef Bytes, const TileSet &Tiles) {
  std::unique_ptr<Device> Core = cantFail(readCore(Bytes, "core")).Dev;
  cantFail(Core->adopt(Tiles, makeProgram()));
  return Core;
}

static std::vector<uint8_t> readAll(Device &Dev, unsigned Tile) {
  const Architecture &Arch = *Dev.spec().Arch;
  return cantFail(Dev.readMemory(Tile, Arch.MemoryBase, Arch.memorySize()));
}

static std::vector<uint32_t> readRegisters(Device &Dev, unsigned Tile) {
  std::vector<uint32_t> All;
  TileStatus Status = cantFail(Dev.status(Tile))[0];
  for (auto [C, Context] : enumerate(Status.Contexts))
    for (auto File : {RegisterId::Main, RegisterId::Aux, RegisterId::Control,
                      RegisterId::Loop, RegisterId::Accumulator})
      for (uint16_t Index = 0; Context.Live && Index != 0x110; ++Index)
        if (auto Value =
                expectedToStdOptional(Dev.readRegister(Tile, C, {File, Index})))
          All.push_back(Value->front());
  return All;
}

static std::unique_ptr<Device> start(StringRef Name) {
  std::unique_ptr<Device> Dev = cantFail(Device::open(spec(Name)));
  cantFail(Dev->load(Dev->tiles(), makeProgram(), {}));
  return Dev;
}

RC_GTEST_PROP(Core, ReadsAsTheDeviceDid, (const std::vector<uint8_t> &Bytes)) {
  std::unique_ptr<Device> Dev = start("Sim21:tiles=2");
  cantFail(Dev->addBreak(Dev->tiles(), Kernel + 4 * *rc::gen::inRange(0, 3),
                         BreakKind::Trap));
  cantFail(BoundedRun(*Dev).run(Dev->tiles()));
  const Architecture &Arch = *Dev->spec().Arch;
  cantFail(Dev->writeMemory(
      1, *rc::gen::inRange<uint32_t>(Data, Arch.MemoryEnd - Bytes.size()),
      Bytes));

  std::unique_ptr<Device> Core = reopen(save(*Dev), Dev->tiles());
  RC_ASSERT(readAll(*Core, 1) == readAll(*Dev, 1));
  RC_ASSERT(readRegisters(*Core, 1) == readRegisters(*Dev, 1));
  RC_ASSERT(
      isSameOnWire(cantFail(Core->status(1))[0], cantFail(Dev->status(1))[0]));
}

TEST(Core, NoticesEveryChangedOrMissingByte) {
  std::string Good = save(*start("Sim21:tiles=1"));
  for (size_t Offset = 0; Offset != Good.size(); ++Offset) {
    std::string Bad = Good;
    Bad[Offset] ^= 1 << Offset % 8;
    EXPECT_THAT(message(readCore(Bad, "a").takeError()),
                HasSubstr("core file"));
    EXPECT_THAT(message(readCore(Good.substr(0, Offset), "a").takeError()),
                HasSubstr(Offset ? "truncated" : "empty"));
  }
}

TEST(Core, StoresEqualPagesOnce) {
  // More tiles than one dump has, with bytes that do not compress.
  std::unique_ptr<Device> Dev = start("Sim21:tiles=400");
  size_t Before = save(*Dev).size();
  std::vector<uint8_t> Noise(8 * DumpPageSize);
  std::generate(Noise.begin(), Noise.end(), std::mt19937());
  for (unsigned Tile : {0, 200, 399})
    cantFail(Dev->writeMemory(Tile, 0x90000 + Tile % 7 * DumpPageSize, Noise));
  std::string Bytes = save(*Dev);
  EXPECT_NEAR(Bytes.size() - Before, Noise.size(), Noise.size() / 8.0);
  EXPECT_EQ(readAll(*reopen(Bytes, 399), 399), readAll(*Dev, 399));
}

TEST(Core, TakesFewRoundTrips) {
  unsigned RoundTrips = 0;
  std::unique_ptr<DevicePool> Pool = makePool("Sim21:tiles=1472");
  std::unique_ptr<Device> Dev = cantFail(openRemoteDevice(
      std::make_unique<DirectChannel>(*Pool, RoundTrips), "here", "0"));
  cantFail(Dev->load(Dev->tiles(), makeProgram(), {}));
  cantFail(Dev->writeMemory(1471, Data, {42}));
  std::string Bytes = save(*Dev);
  EXPECT_LE(RoundTrips, 20u);
  EXPECT_EQ(cantFail(reopen(Bytes, 1471)->readMemory(1471, Data, 1))[0], 42);
}

TEST(Core, LeavesRunningTilesRunning) {
  std::unique_ptr<Device> Dev = start("Sim21:tiles=1");
  cantFail(Dev->resume(0));
  cantFail(Dev->advance());
  std::unique_ptr<Device> Core = reopen(save(*Dev), 0);
  EXPECT_TRUE(Dev->takeEvents().Stopped.empty());
  EXPECT_EQ(Core->tilesIn(TileState::Running).str(), "0");
  EXPECT_TRUE(cantFail(Dev->advance()));
  cantFail(Dev->interrupt(0));
  EXPECT_NE(readAll(*Core, 0), readAll(*Dev, 0));
}

TEST(Core, IsSavedThroughTheTDIAlone) {
  struct Bar : Port {
    explicit Bar(Port &Real) : Real(Real) {}
    uint32_t read(uint32_t Offset) override { return Real.read(Offset); }
    void write(uint32_t Offset, uint32_t Value) override {
      EXPECT_LT(Offset, tdi::getOffset(1, 0)) << "tile 1 is not attached";
      Real.write(Offset, Value);
    }
    Port &Real;
  };
  Rig Chip(2);
  for (unsigned Tile : {0, 1}) {
    Chip.on(Tile).load(makeProgram());
    Chip.resume();
  }
  Chip.advance(1000);
  std::vector<std::unique_ptr<Port>> Ports;
  Ports.push_back(std::make_unique<Bar>(Chip.Sim->getPort(0)));
  CardDevice Card(spec("Hw:tiles=2"), std::move(Ports));
  Device &Dev = Card;
  cantFail(Dev.adopt(0, makeProgram()));
  std::vector<uint8_t> Direct(Dev.spec().Arch->memorySize());
  cantFail(Chip.Sim->readMemory(0, Dev.spec().Arch->MemoryBase, Direct));
  cantFail(Dev.addBreak(0, Kernel, BreakKind::Trap));

  std::unique_ptr<Device> Core = reopen(save(Dev), 0);
  EXPECT_FALSE(Core->simulation());
  EXPECT_EQ(readAll(*Core, 0), Direct);
  EXPECT_EQ(readRegisters(*Core, 0), readRegisters(Dev, 0));
  EXPECT_EQ(cantFail(Core->status(1))[0].State,
            cantFail(Dev.status(1))[0].State);
  EXPECT_THAT(message(Core->readMemory(1, Data, 4).takeError()),
              HasSubstr("nothing of tile 1: it was not attached"));
}
