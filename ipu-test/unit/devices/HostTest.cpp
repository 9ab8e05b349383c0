//===-- HostTest.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The pipes between a host program and the tiles, here and through a server.

#include "ipu/access/Host.h"
#include "Fixtures.h"
#include "ipu/access/Dump.h"
#include "ipu/access/History.h"
#include "ipu/arch/HostCalls.h"
#include "llvm/ADT/StringExtras.h"
#include <gmock/gmock.h>

using namespace ipu;
using namespace ipu::test;
using namespace llvm;
using testing::HasSubstr;

namespace {

constexpr uint32_t Table = Data, Buffer = Data + 0x100;
constexpr unsigned NumTiles = 3;

/// Four instructions.
Words call(SystemCall Call, uint32_t Pairs, unsigned Count) {
  return {SETZI_mz(0, Call), SETZI_mz(1, Pairs), SETZI_mz(2, Count),
          TRAP_z(SystemCallTrap)};
}

Words operator+(Words First, const Words &Second) {
  append_range(First, Second);
  return First;
}

/// Exits with the result of the last call.
const Words Exit = {ADD_mmz(1, 0, 0), SETZI_mz(0, SystemCall::Exit),
                    TRAP_z(SystemCallTrap)};

/// Twice, receives 3 and then 6 bytes, and sends them back the other way round.
const Words Swapper = Words{SETZI_mz(7, 1)} + call(HostReceiveCall, Table, 2) +
                      call(HostSendCall, Table + 8, 2) +
                      Words{BRNZDEC_mt(7, inEntry(1))} + Exit;
const Words SwapperTable = {Buffer + 1, 3, Buffer + 10, 6, Buffer + 1, 3};

struct Script : ipu::Host {
  Expected<Reply> serve(std::vector<HostMessage> FromTiles,
                        bool Stalled) override {
    ++Calls;
    for (const HostMessage &Message : FromTiles)
      Heard[Message.Tile] += Message.Bytes;
    if (Fails)
      return createStringError("the host has failed");
    return Stalled ? std::exchange(Next, {}) : Reply();
  }

  Reply Next;
  std::map<unsigned, std::string> Heard;
  unsigned Calls = 0;
  bool Fails = false;
};

class Pipes : public testing::TestWithParam<bool> {
protected:
  Pipes() {
    constexpr StringLiteral Name = "Sim21:tiles=3";
    if (GetParam()) {
      Pool = makePool(Name);
      Dev = cantFail(openRemoteDevice(
          std::make_unique<DirectChannel>(*Pool, RoundTrips), "here", "0"));
    } else {
      Dev = cantFail(Device::open(spec(Name)));
    }
    cantFail(Dev->history()->setHistoryBudget(1 << 26));
    Dev->setHost(Peer);
  }

  void load(const Words &Code = Swapper, const Words &Pairs = SwapperTable,
            const Words &ForWorkers = {}) {
    cantFail(Dev->load(Dev->tiles(), Rig::link(Code, ForWorkers), {}));
    cantFail(Dev->writeMemory(
        Dev->tiles(), Table,
        {reinterpret_cast<const uint8_t *>(Pairs.data()), 4 * Pairs.size()}));
  }
  void settle() {
    while (cantFail(Dev->advanceAhead()))
      ;
  }
  void run(const TileSet &Tiles, RunPlan Plan = {}) {
    cantFail(Dev->resume(Tiles, Plan));
    settle();
  }
  void give(unsigned Tile, std::string Bytes) {
    Peer->Next.ToTiles.push_back({Tile, std::move(Bytes)});
    settle();
  }
  TileStatus status(unsigned Tile) {
    return cantFail(Dev->status(Tile)).front();
  }
  std::string reason(unsigned Tile) {
    return describeReason(status(Tile).Contexts[Supervisor]);
  }
  std::string read(unsigned Tile, uint32_t Address, unsigned Size) {
    return toStringRef(cantFail(Dev->readMemory(Tile, Address, Size))).str();
  }
  uint64_t cycles(unsigned Tile) {
    return Dev->simulation()->counts(Tile).Cycles;
  }
  std::vector<HistoryEvent> findWrites(unsigned Tile, uint32_t Address) {
    Probe Wanted;
    Wanted.Watches.push_back({1, Address, 1, false, /*Stores=*/true});
    HistorySearch Search{Tile, cantFail(Dev->history()->positions(Tile))[0]};
    std::vector<HistoryEvent> Found;
    while (!Search.AtStart) {
      cantFail(Dev->history()->search(Search, Wanted));
      append_range(Found, Search.Found);
    }
    return Found;
  }

  unsigned RoundTrips = 0;
  std::shared_ptr<Script> Peer = std::make_shared<Script>();
  std::unique_ptr<DevicePool> Pool;
  std::unique_ptr<Device> Dev;
};

} // namespace

INSTANTIATE_TEST_SUITE_P(HereAndThere, Pipes, testing::Bool());

TEST_P(Pipes, CarryBytesHoweverTheyAreCut) {
  load();
  run(Dev->tiles());
  give(1, "abcdefgh");
  EXPECT_EQ(Peer->Heard[1], "");
  give(1, "iABC");
  EXPECT_EQ(Peer->Heard[1], "defghiabc");
  RoundTrips = 0;
  give(1, "DEFGHI");
  EXPECT_LE(RoundTrips, 1u);
  give(2, "abcdefghiABCDEFGHI");
  for (unsigned Tile : {1, 2}) {
    EXPECT_EQ(Peer->Heard[Tile], "defghiabcDEFGHIABC");
    EXPECT_EQ(status(Tile).ExitStatus, 9);
    EXPECT_EQ(read(Tile, Buffer, 5), std::string("\0ABC\0", 5));
  }
  EXPECT_EQ(cycles(1), cycles(2));
  EXPECT_EQ(Peer->Heard[0], "");
}

TEST_P(Pipes, AWaitingTileCanBeDebugged) {
  load();
  run(Dev->tiles(), {AllContexts, 0, 0, /*StopIfStalled=*/true});
  EXPECT_EQ(Dev->tilesIn(TileState::Running), Dev->tiles());
  EXPECT_TRUE(status(0).AwaitsHost);
  EXPECT_TRUE(cantFail(Dev->dump(0)).Tiles[0].Status.AwaitsHost);

  cantFail(Dev->interrupt(1));
  EXPECT_TRUE(status(1).AwaitsHost);
  EXPECT_EQ(status(1).Contexts[Supervisor].PC, inEntry(4));
  run(1, {0, /*Step=*/1});
  EXPECT_EQ(status(1).State, TileState::Running);
  give(1, "abcdefghiABCDEFGHI");
  EXPECT_EQ(reason(1), "step");
  EXPECT_EQ(status(1).Contexts[Supervisor].PC, inEntry(5));
  run(1);

  give(0, "abcdefghiABCDEFGHI");
  give(2, "abcdefghiABCDEFGHI");
  for (unsigned Tile : Dev->tiles()) {
    EXPECT_EQ(Peer->Heard[Tile], "defghiabcDEFGHIABC");
    EXPECT_EQ(cycles(Tile), cycles(2));
  }
}

TEST_P(Pipes, TheWorkersWaitToo) {
  load(Words{SETZI_mz(0, Kernel), RUN_mmz(0, Zero, 0)} +
           call(HostReceiveCall, Table, 1) + Words{SYNC_z(SyncZone::LOCAL)} +
           Exit,
       {Buffer, 1}, {SETZI_mz(0, 50), BRNZDEC_mt(0, inKernel(1))});
  give(0, "x");
  run(Dev->tiles());
  EXPECT_LT(cycles(1), 20u);
  give(1, "x");
  EXPECT_EQ(status(1).ExitStatus, 1);
  EXPECT_EQ(cycles(1), cycles(0));
}

TEST_P(Pipes, CodeThatArrivesReplacesWhatRan) {
  load(Words{SETZI_mz(7, 1), SETZI_mz(6, 5)} + call(HostReceiveCall, Table, 1) +
           Words{BRNZDEC_mt(7, inEntry(1)), ADD_mmz(0, 6, 0)} + Exit,
       {inEntry(1), 4});
  run(0);
  uint32_t New = SETZI_mz(6, 42);
  give(0, std::string(reinterpret_cast<const char *>(&New), 4) + "none");
  EXPECT_EQ(status(0).ExitStatus, 42);
}

TEST_P(Pipes, RefuseBadAddresses) {
  for (SystemCall Call : {HostSendCall, HostReceiveCall})
    for (uint32_t Pairs : {Table, 16u}) {
      load(call(Call, Pairs, 2) + Exit, {Buffer, 4, 0xe7ffe, 3});
      run(0);
      EXPECT_EQ(status(0).ExitStatus, -1);
    }
  EXPECT_EQ(Peer->Heard[0], "");
}

TEST_P(Pipes, NeedAHost) {
  load();
  run(0);
  Dev->setHost(nullptr);
  run(1);
  for (unsigned Tile : {0, 1}) {
    EXPECT_EQ(status(Tile).State, TileState::Faulted);
    EXPECT_EQ(reason(Tile), "no host: no host program is connected");
  }
}

TEST_P(Pipes, PassOnWhatTheHostSays) {
  load();
  run(0);
  Peer->Next.HasMore = true;
  EXPECT_TRUE(cantFail(Dev->advance()));
  EXPECT_FALSE(cantFail(Dev->advance()));
  Peer->Next.ToTiles = {{NumTiles, "x"}};
  EXPECT_THAT(message(Dev->advance().takeError()), HasSubstr("tile 3"));
  Peer->Fails = true;
  EXPECT_EQ(message(Dev->advance().takeError()), "the host has failed");
}

TEST_P(Pipes, LoadingEmptiesTheInbox) {
  load();
  give(0, "stale");
  load();
  run(0);
  give(0, "abcdefghi");
  EXPECT_EQ(Peer->Heard[0], "defghiabc");
}

TEST_P(Pipes, CarryMoreThanOneReplyHolds) {
  constexpr unsigned Size = 200000, Turns = 100;
  cantFail(Dev->history()->setHistoryBudget(0));
  load(Words{SETZI_mz(7, Turns - 1)} + call(HostReceiveCall, Table, 1) +
           call(HostSendCall, Table, 1) + Words{BRNZDEC_mt(7, inEntry(1))} +
           Exit,
       {Buffer, Size});
  std::string Bytes(size_t(Size) * Turns, 0);
  for (size_t At = 0; At < Bytes.size(); At += 1009)
    Bytes[At] = At / 1009;
  run(0);
  give(0, Bytes);
  EXPECT_TRUE(Peer->Heard[0] == Bytes);
}

TEST_P(Pipes, WatchpointsSeeWhatArrives) {
  load();
  cantFail(Dev->addWatch(0, {7, Buffer + 11, 1}));
  cantFail(Dev->addWatch(1, {7, Buffer, 1}));
  run(Dev->tiles());
  give(0, "abcdefghi");
  give(1, "abcdefghi");
  EXPECT_EQ(reason(0), "watchpoint");
  EXPECT_EQ(read(0, Buffer + 11, 1), "e");
  EXPECT_EQ(Peer->Heard[1], "defghiabc");
}

TEST_P(Pipes, AReplayNeedsNoHost) {
  load();
  run(Dev->tiles());
  give(0, "abcdefghiABCDEFGHI");
  give(1, "abcdefghi");
  cantFail(Dev->interrupt(Dev->tiles()));

  EXPECT_TRUE(findWrites(0, Buffer + 9).empty());
  std::vector<HistoryEvent> Writes = findWrites(0, Buffer + 10);
  ASSERT_EQ(Writes.size(), 2u);
  EXPECT_EQ(Writes[1].Kind, HistoryEvent::FromHost);
  EXPECT_EQ(Writes[1].PC, inEntry(4));

  cantFail(Dev->history()->rewind(0, Writes[1].At, {}, /*Together=*/true));
  EXPECT_EQ(read(0, Buffer + 10, 1), std::string(1, 0));
  EXPECT_THAT(message(Dev->writeMemory(0, Buffer, {1})),
              HasSubstr("host program, which cannot go back"));
  Peer->Calls = 0;
  run(1);
  EXPECT_EQ(Peer->Calls, 0u);

  run(Dev->tiles());
  EXPECT_EQ(status(0).State, TileState::Exited);
  EXPECT_EQ(read(0, Buffer + 10, 6), "DEFGHI");
  give(1, "ABCDEFGHI");
  for (unsigned Tile : {0, 1})
    EXPECT_EQ(Peer->Heard[Tile], "defghiabcDEFGHIABC");
}

TEST_P(Pipes, ATileThatLosesItsFutureLosesTheHost) {
  load();
  run(0);
  give(0, "abcdefghiABCDEFGHI");
  cantFail(Dev->history()->rewind(0, findWrites(0, Buffer + 1)[0].At, {},
                                  /*Together=*/true));
  cantFail(Dev->kill(2));
  run(0);
  EXPECT_THAT(reason(0), HasSubstr("the host program cannot repeat"));
}

// As in a Poplar program, each tile gets straight-line code of its own. In each
// turn it sends a few words, and takes those of a tile on any IPU.
TEST(GeneratedExchange, CrossesIPUs) {
  constexpr unsigned IPUs = 3, PerIPU = 70, Turns = 9, Runs = 2, Count = 3;
  constexpr unsigned Tiles = IPUs * PerIPU, CodeSize = 4 * (6 * Turns + 4);
  constexpr uint32_t Code = Kernel, Offer = Data + 0x100, Got = Data + 0x4000;
  std::unique_ptr<Device> Dev =
      cantFail(Device::open(spec("Sim21:ipus=3,tiles=70")));
  auto GetSource = [&](unsigned Tile, unsigned Turn) {
    return (Tile * (2 * Turn + 1) + 37 * Turn) % Tiles;
  };
  auto ToBytes = [](const Words &Values) {
    return std::string(reinterpret_cast<const char *>(Values.data()),
                       4 * Values.size());
  };

  cantFail(Dev->load(
      Dev->tiles(),
      Rig::link(call(HostReceiveCall, Table, 1) +
                Words{SETZI_mz(0, Got), PUT_zm(scsr::INCOMING_BASE, 0),
                      SETZI_mz(0, Offer), PUT_zm(scsr::OUTGOING_BASE, 0)} +
                /*8*/ call(HostReceiveCall, Table + 8, 1) +
                Words{CALL_mt(10, Code)} + call(HostSendCall, Table + 16, 1) +
                Words{BRI_t(inEntry(8))}),
      {}));
  cantFail(Dev->writeMemory(
      Dev->tiles(), Table,
      arrayRefFromStringRef(ToBytes(
          {Code, CodeSize, Offer, 4 * Count, Got, 4 * Count * Turns}))));

  auto Peer = std::make_shared<Script>();
  Dev->setHost(Peer);
  for (unsigned Tile : Dev->tiles()) {
    Words Own = {SYNC_z(SyncZone::GS1)};
    for (unsigned Turn = 0; Turn != Turns; ++Turn) {
      unsigned Source = GetSource(Tile, Turn);
      unsigned Distance = (Source / PerIPU + IPUs - Tile / PerIPU) % IPUs;
      append_range(Own, Words{SETZI_mz(0, Distance << 16 | 0x640),
                              PUT_zm(scsr::INCOMING_MUX, 0),
                              DELAYXPIC_zzz(Turn % 2 * 120, 0, Source % PerIPU),
                              DELAY_z(80), SEND_zzz(Count - 1, 0, 3),
                              DELAYXPIC_zzz(115, 0, 0x640)});
    }
    Own = Own + Words{DELAY_z(100), Nop, BR_m(10)};
    Peer->Next.ToTiles.push_back({Tile, ToBytes(Own)});
  }
  cantFail(Dev->resume(Dev->tiles()));

  for (uint32_t Run = 0; Run != Runs; ++Run) {
    for (uint32_t Tile : Dev->tiles())
      Peer->Next.ToTiles.push_back({Tile, ToBytes({Tile, Run, ~Tile})});
    while (cantFail(Dev->advanceAhead()))
      ;
    for (unsigned Tile : Dev->tiles()) {
      Words Expected;
      for (unsigned Turn = 0; Turn != Turns; ++Turn) {
        uint32_t Source = GetSource(Tile, Turn);
        append_range(Expected, Words{Source, Run, ~Source});
      }
      ASSERT_EQ(std::exchange(Peer->Heard[Tile], {}), ToBytes(Expected));
    }
  }
}
