//===-- ExchangeTest.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Barriers, and the exchange of data between tiles.

#include "ipu-test/unit/sim/Rig.h"
#include <gmock/gmock.h>
#include <numeric>

using namespace ipu;
using namespace ipu::test;
using namespace llvm;
using testing::ElementsAre;
using testing::HasSubstr;

static bool hasEnded(Rig &R) {
  return R.state(Supervisor) == ContextState::ExceptedDebug &&
         R.exception(Supervisor) == Exception::PBRK0;
}

TEST(Barrier, AllLeaveTogetherWithTheConsensus) {
  for (bool Agree : {false, true}) {
    Rig R(4);
    for (unsigned Tile : {0, 1, 3})
      R.on(Tile).start({SETZI_mz(0, Agree || Tile ? 2 : 1), PUT_zm(scsr::CR, 0),
                        DELAY_z(100 * Tile), SYNC_z(3),
                        GET_mz(1, scsr::SCOUNT_L)});
    R.advance();
    for (unsigned Tile : {0, 1, 3}) {
      EXPECT_EQ(R.on(Tile).m(Supervisor, 1), 304u);
      EXPECT_EQ(R.get(Supervisor, scsr::SSR) >> 1 & 1, Agree);
    }
  }
}

TEST(Barrier, NamesTheTilesThatHoldItUp) {
  Rig R(5);
  R.on(0).start({SYNC_z(3)});
  R.on(1).start({TRAP_z(0), SYNC_z(3)});
  R.on(2).start({SYNC_z(4)});
  R.on(3).start({RunOne[0], RunOne[1], SYNC_z(3)}, {TRAP_z(0)});
  R.advance();
  EXPECT_FALSE(R.Sim->canProgress());
  EXPECT_EQ(R.Sim->getWaitingZone(0), SyncZone::INTERNAL);
  EXPECT_THAT(R.Sim->getMissingTiles(0), ElementsAre(1, 2, 3));
  for (unsigned Tile : {1, 2, 3})
    R.Sim->unload(Tile);
  R.advance();
  EXPECT_TRUE(hasEnded(R.on(0)));
}

TEST(Barrier, OnlyTheHigherZonesSpanIPUs) {
  Rig R(2, 2);
  for (unsigned Tile : {0, 1, 2})
    R.on(Tile).start({SYNC_z(3), SYNC_z(Tile ? 6 : 14)});
  R.on(3).load(Rig::link({SYNC_z(3), SYNC_z(6)}));
  R.advance();
  EXPECT_EQ(R.Sim->getWaitingZone(1), SyncZone::GS2);
  EXPECT_THAT(R.Sim->getMissingTiles(1), ElementsAre(2, 3));
  EXPECT_THAT(R.Sim->getMissingTiles(2), ElementsAre(3));
  R.resume();
  R.advance();
  for (unsigned Tile = 0; Tile != 4; ++Tile)
    EXPECT_TRUE(hasEnded(R.on(Tile)));
}

TEST(Barrier, SansAnswersACountOfBarriers) {
  Rig R(2);
  R.on(0).start({SYNC_z(3), SYNC_z(4), SETZI_mz(0, 1), SYNC_z(3)});
  R.on(1).start({SANS_z(1), GET_mz(0, scsr::SSR), SYNC_z(1)});
  R.advance();
  EXPECT_TRUE(hasEnded(R));
  EXPECT_EQ(R.m(Supervisor, 0), 4u);
  EXPECT_THAT(R.Sim->getMissingTiles(0), ElementsAre(1));
  R.on(0).write(tdi::DBG_RBRK, 1);
  EXPECT_EQ(R.pc(Supervisor), inEntry(3));
}

TEST(Barrier, AStoppedTileStaysJoined) {
  Rig R(2);
  R.on(1).load(Rig::link({SYNC_z(3)}));
  R.on(0).run({SYNC_z(3), Nop});
  R.write(tdi::DBG_RBRK, 1);
  R.on(1).resume();
  R.advance();
  EXPECT_TRUE(hasEnded(R));
  EXPECT_EQ(R.on(0).exception(Supervisor), Exception::RBRK);
  EXPECT_EQ(R.pc(Supervisor), inEntry(1));
}

TEST(Barrier, SpansTheLargestDevice) {
  Rig R(1472, 64);
  auto Program = Rig::link({SYNC_z(4), GET_mz(1, scsr::TILE_ID)});
  for (unsigned IPU = 0; IPU != 64; ++IPU) {
    R.on(1472 * IPU + 1471).load(Program);
    if (IPU != 63)
      R.resume();
  }
  R.advance();
  EXPECT_THAT(R.Sim->getMissingTiles(1471), ElementsAre(94207));
  R.resume();
  R.advance();
  EXPECT_EQ(R.m(Supervisor, 1), 1471u);
  EXPECT_TRUE(hasEnded(R.on(1471)));
}

namespace {
constexpr unsigned East = 1, West = 2, IdleMux = 0x640;
constexpr uint32_t Inbox = 0xa0000;

/// A pair of tiles, with the timing that schedules for a real chip have.
struct Route {
  unsigned From, To, Direction;
  int MuxDelay;
};
constexpr Route Routes[] = {{0, 53, East, -23},
                            {32, 260, West, 49},
                            {53, 63, West, -14},
                            {1024, 0, East, 3}};

struct Exchange : testing::Test, Rig {
  Exchange() : Rig(1472) {}

  /// Sends in cycle 135 after the barrier.
  void startSender(Route R, const Words &Sends) {
    Words Code = {SYNC_z(3), DELAY_z(134)};
    append_range(Code, Sends);
    Code.push_back(SYNC_z(3));
    on(R.From).start(Code);
    setMemory(Data, {11, 12, 13, 14, 15, 16});
  }
  /// Listens for three cycles.
  void startReceiver(Route R, uint32_t Address = Inbox) {
    on(R.To).start({SYNC_z(3), DELAYXPIC_zzz(135 + R.MuxDelay, 0, R.From),
                    DELAYXPIC_zzz(2, 0, IdleMux),
                    DELAYPIC_zzz(48 + 2 * (R.To >> 6), 0, Address / 4),
                    DELAY_z(7), SETZI_mz(0, Inbox), LD32_mmmz(0, 0, Zero, 2),
                    SYNC_z(3)});
  }
  Words transfer(Route R, const Words &Sends) {
    startSender(R, Sends);
    startReceiver(R);
    advance();
    EXPECT_TRUE(hasEnded(*this)) << cause(Supervisor);
    Words Received = memory(Inbox, 4);
    EXPECT_EQ(m(Supervisor, 0), Received[2]);
    Sim->unload(R.From);
    Sim->unload(R.To);
    return Received;
  }
};
} // namespace

TEST_F(Exchange, DeliversOnlyOnTimeAndInTheRightDirection) {
  for (Route R : Routes) {
    SCOPED_TRACE(R.To);
    uint32_t Send = SEND_zzz(2, Data / 4, R.Direction);
    EXPECT_THAT(transfer(R, {Send}), ElementsAre(11, 12, 13, 0));
    EXPECT_THAT(transfer(R, {Nop, Send}), ElementsAre(11, 12, 0, 0));
    EXPECT_THAT(transfer(R, {SEND_zzz(2, Data / 4, R.Direction ^ 3)}),
                testing::Each(0));
    ++R.MuxDelay;
    EXPECT_THAT(transfer(R, {Send}), ElementsAre(12, 13, 0, 0));
  }
}

TEST_F(Exchange, AStreamCanBeContinued) {
  EXPECT_THAT(
      transfer(Routes[0], {SEND_zzz(0, Data / 4, East), SENDOFF_zzz(0, 2, East),
                           SENDPIC_zzz(0, 0, IdleMux)}),
      ElementsAre(11, 14, 15, 0));
  uint32_t SendPicP = SEND_zzz(2, Data / 4 + 1, East) & 0x07ffffff;
  EXPECT_THAT(transfer(Routes[0], {0xf0000000 | SendPicP, IdleMux << 18}),
              ElementsAre(12, 13, 14, 0));
}

TEST_F(Exchange, AReceiverWaitsForAStoppedSender) {
  startSender(Routes[0], {TRAP_z(0)});
  startReceiver(Routes[0]);
  advance();
  EXPECT_FALSE(Sim->canProgress());
  EXPECT_THAT(Sim->getMissingTiles(53), ElementsAre(0));
  on(0).setMemory(inEntry(2), {SEND_zzz(2, Data / 4, East)});
  resume();
  advance();
  EXPECT_EQ(on(53).m(Supervisor, 0), 13u);
}

TEST_F(Exchange, StoppingAndSteppingChangeNoResult) {
  for (Route R : {Routes[0], Routes[1]}) {
    uint64_t Undisturbed = 0;
    for (unsigned When = 260; When > 80; When -= 4)
      for (unsigned Victim : {R.From, R.To}) {
        startSender(R, {SEND_zzz(0, Data / 4, 3), SENDOFF_zzz(1, 0, 3)});
        startReceiver(R);
        if (Undisturbed) {
          advance(When);
          on(Victim).write(tdi::DBG_RBRK, 1);
          for (unsigned Step = 0; Step != 2; ++Step) {
            read(tdi::CTXT_STS);
            advance(When);
            write(tdi::DBG_ECLR, 1);
          }
          resume();
        }
        advance();
        ASSERT_EQ(on(R.To).m(Supervisor, 0), 13u) << When << ' ' << Victim;
        ASSERT_THAT(memory(Inbox, 4), ElementsAre(11, 12, 13, 0));
        if (!Undisturbed)
          Undisturbed = cycles();
        ASSERT_EQ(cycles(), Undisturbed);
        Sim->unload(R.From);
        Sim->unload(R.To);
      }
  }
}

TEST_F(Exchange, AnArrivingWordTriggersAWatch) {
  startSender(Routes[0], {SEND_zzz(2, Data / 4, East)});
  startReceiver(Routes[0]);
  Sim->setWatches(53, {{Inbox + 4, 4, false, true}});
  advance();
  EXPECT_EQ(exception(Supervisor), Exception::RBRK);
  EXPECT_EQ(pc(Supervisor), inEntry(5));
  EXPECT_EQ(Sim->takeWatchHit(53, Supervisor), 0u);
}

TEST_F(Exchange, ReceiveErrors) {
  startSender(Routes[0], {SEND_zzz(2, Data / 4, East)});
  startReceiver(Routes[0], 0xe7ffc);
  advance();
  EXPECT_EQ(exception(Supervisor), Exception::EXERR);
  EXPECT_EQ(read(tdi::CTXT_STS) >> 27, 3u);
  EXPECT_THAT(cause(Supervisor), HasSubstr("from tile 0 arrived for 0xe8000"));

  startSender(Routes[0], {SEND_zzz(2, Data / 4, East)});
  on(53).run({PUT_zm(scsr::INCOMING_MUX, Zero), SYNC_z(3), RunOne[0], RunOne[1],
              SYNC_z(3)},
             {SETZI_mz(0, 100), BRNZDEC_mt(0, inKernel(1))});
  EXPECT_EQ(read(tdi::CTXT_STS) >> 27, 4u);
  EXPECT_THAT(cause(Supervisor), HasSubstr("while workers were running"));
}

// The timing is that of the vendor's schedule for 64 items from tile 0 to the
// pair of 64 and 66, as osmarks/ipu-stack records it.
TEST_F(Exchange, BothTilesOfAPairTake64BitItems) {
  Words Items(128);
  std::iota(Items.begin(), Items.end(), 1);
  for (unsigned Late : {0, 1})
    for (unsigned Held : {0, 64, 66}) {
      SCOPED_TRACE(Held);
      auto Start = [&](unsigned Tile, Words Code) {
        Code.insert(Code.begin(), {SYNC_z(3)});
        on(Tile).start(Code);
      };
      Start(0,
            {DELAY_z(30 + Late), SEND_zzz(63, Data / 8, East | 4), SYNC_z(3)});
      setMemory(Data, Items);
      Start(64, {DELAYXPIC_zzz(0, 1, 0), DELAYPIC_zzz(52, 1, East),
                 DELAYPIC_zzz(1, 0, Inbox / 4), DELAYXPIC_zzz(8, 1, IdleMux),
                 DELAYPIC_zzz(52, 1, 0), DELAY_z(6), SYNC_z(3)});
      Start(66, {DELAYPIC_zzz(53, 1, East), DELAYPIC_zzz(1, 0, Inbox / 4),
                 DELAYPIC_zzz(61, 1, 0), DELAY_z(6), SYNC_z(3)});
      // The others have to wait for a tile that stops after the barrier.
      on(Held).Sim->setBreaks(Held, {inEntry(1)});
      advance();
      Sim->setBreaks(Held, {});
      resume();
      advance();

      Words Expected(Items.begin(), Items.end() - 2 * Late);
      Expected.resize(130);
      for (unsigned Tile : {64, 66}) {
        EXPECT_TRUE(hasEnded(on(Tile))) << cause(Supervisor);
        EXPECT_EQ(memory(Inbox, 130), Expected);
      }
      for (unsigned Tile : {0, 64, 66})
        Sim->unload(Tile);
    }
  EXPECT_THAT(Sim->takeWarnings(), testing::IsEmpty());
}

TEST_F(Exchange, BadSetUps) {
  run({DELAYXPIC_zzz(0, 0, 0x641)});
  EXPECT_EQ(exception(Supervisor), Exception::EXCONF);
  run({SETZI_mz(0, 1 << 16), PUT_zm(scsr::INCOMING_MUX, 0),
       DELAYXPIC_zzz(0, 1, 2)});
  EXPECT_THAT(cause(Supervisor), HasSubstr("cannot listen to another IPU"));
  run({SEND_zzz(1, 0xe7ffc / 4, East)});
  EXPECT_THAT(cause(Supervisor), HasSubstr("send from 0xe8000 is outside"));

  startSender(Routes[0], {SEND_zzz(2, Data / 8, East | 4)});
  startReceiver(Routes[0]);
  advance();
  EXPECT_EQ(exception(Supervisor), Exception::EXCONF);
  EXPECT_THAT(cause(Supervisor), HasSubstr("needs $INCOMING_MUXPAIR"));

  startSender(Routes[0], {SEND_zzz(2, Data / 4, East)});
  on(53).run({DELAYPIC_zzz(0, 1, East), PUT_zm(scsr::INCOMING_MUX, Zero),
              SYNC_z(3), DELAY_z(300)});
  EXPECT_THAT(cause(Supervisor), HasSubstr("asked for 64-bit items"));
}

TEST_F(Exchange, FaultsInTheBankOfItsCode) {
  constexpr uint32_t NextBank = Entry + BankSize;
  for (uint32_t Address : {NextBank - 4, NextBank}) {
    startSender(Routes[0], {SEND_zzz(0, Data / 4, East)});
    startReceiver(Routes[0], Address);
    advance();
    EXPECT_EQ(hasEnded(*this), Address == NextBank);
    EXPECT_EQ(read(tdi::CTXT_STS) >> 27, Address == NextBank ? 0u : 2u);
    Sim->unload(53);
    on(0).run({SEND_zzz(0, Address / 4, East)});
    EXPECT_EQ(hasEnded(*this), Address == NextBank);
    EXPECT_EQ(read(tdi::CTXT_STS) >> 27, Address == NextBank ? 0u : 2u);
  }
}

TEST_F(Exchange, WarnsOfWordsThatNoTileReceives) {
  transfer(Routes[0], {SEND_zzz(2, Data / 4, East), DELAY_z(200)});
  EXPECT_THAT(Sim->takeWarnings(), testing::IsEmpty());
  // Words that go both ways are only an offer.
  on(7).run({SYNC_z(3), SEND_zzz(2, Data / 4, 3), DELAY_z(200), SYNC_z(3)});
  EXPECT_THAT(Sim->takeWarnings(), testing::IsEmpty());
  on(7).run({SYNC_z(4), SEND_zzz(2, Data / 4, 3), DELAY_z(200), SYNC_z(4)});
  EXPECT_THAT(Sim->takeWarnings(),
              ElementsAre(HasSubstr("tile 7 sent data that no tile")));
}

TEST_F(Exchange, HostTrafficPassesWithAWarningEachWay) {
  run({DELAYXPIC_zzz(0, 0, 0x600), SEND_zzz(9, Data / 4, East), SETZI_mz(0, 8),
       PUT_zm(scsr::INCOMING_DCOUNT, 0), SYNC_z(0),
       PUT_zm(scsr::INCOMING_DCOUNT, 0), SYNC_z(0)});
  EXPECT_TRUE(hasEnded(*this));
  EXPECT_EQ(read(tdi::INCOMING_DCOUNT), 0u);
  EXPECT_EQ(cycles(), 16u);
  EXPECT_THAT(Sim->takeWarnings(),
              ElementsAre(HasSubstr("sent data in an exchange with the host"),
                          HasSubstr("from the host")));
}
