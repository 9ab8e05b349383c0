//===-- SendLogTest.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/exchange/SendLog.h"
#include "gtest/gtest.h"
#include <numeric>

using namespace ipu::sim;

/// Each word is the cycle in which it is sent.
static void send(SendLog &Log, uint32_t Begin, uint32_t End) {
  std::vector<uint32_t> Words(End - Begin);
  std::iota(Words.begin(), Words.end(), Begin);
  Log.add({Begin, /*Address=*/0x50000, SendEast, Words});
}

static void expectWords(const SendLog &Log, uint32_t Begin, uint32_t End) {
  for (SendLog::Cursor Guess; Begin != End;) {
    SendLog::Run Found = Log.findFrom(Begin, Guess);
    ASSERT_FALSE(Found.Words.empty());
    ASSERT_EQ(Found.Cycle, Begin);
    for (uint32_t Word : Found.Words.take_front(End - Begin))
      ASSERT_EQ(Word, Begin++);
  }
}

TEST(SendLog, ACopyKeepsItsWordsWhileTheOriginalGoesOn) {
  SendLog Log;
  send(Log, 0, 1500);
  Log.publish(1500);
  const SendLog Copy = Log;
  send(Log, 1500, 5000);
  Log.publish(5000);
  expectWords(Log, 0, 5000);
  Log.trim(4000);
  expectWords(Log, 4000, 5000);

  expectWords(Copy, 0, 1500);
  SendLog::Cursor Guess;
  EXPECT_TRUE(Copy.findFrom(1500, Guess).Words.empty());
}

TEST(SendLog, AFullLogKeepsWhatIsStillOnItsWay) {
  constexpr uint32_t Epoch = 1 << 20, InFlight = 100;
  SendLog Log;
  send(Log, 0, Epoch);
  EXPECT_TRUE(Log.publish(Epoch));
  send(Log, Epoch, 2 * Epoch);
  EXPECT_FALSE(Log.publish(uint64_t(2) * Epoch));
  expectWords(Log, Epoch - InFlight, 2 * Epoch);
  EXPECT_LT(Log.getBytesNotIn({}), 5 * Epoch);
}
