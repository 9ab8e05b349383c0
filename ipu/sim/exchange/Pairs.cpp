//===-- Pairs.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/exchange/Pairs.h"
#include "llvm/ADT/STLExtras.h"

using namespace ipu::sim;
using namespace llvm;

void PairMuxLog::follow(const PairMuxLog &Own) {
  if (Dropped != Own.Dropped)
    *this = Own;
  else
    append_range(Choices, drop_begin(Own.Choices, Choices.size()));
}

void PairMuxLog::trim(uint64_t Cycle) {
  auto Later = partition_point(
      Choices, [&](const Choice &C) { return C.Begin <= Cycle; });
  if (Later == Choices.begin())
    return;
  Dropped += std::prev(Later) - Choices.begin();
  Choices.erase(Choices.begin(), std::prev(Later));
}

PairMuxLog::Choice PairMuxLog::find(uint64_t Cycle) const {
  auto Later = partition_point(
      Choices, [&](const Choice &C) { return C.Begin <= Cycle; });
  Choice Found = Later == Choices.begin() ? Choice() : *std::prev(Later);
  if (Later != Choices.end())
    Found.End = Later->Begin;
  return Found;
}

PairMuxLog::Choice PairMuxLog::find(const PairMuxLog &A, const PairMuxLog &B,
                                    uint64_t Cycle) {
  Choice First = A.find(Cycle), Second = B.find(Cycle);
  // One tile may end a transfer in the cycle in which the other begins one.
  Choice Latest = std::max(First, Second, [](const Choice &X, const Choice &Y) {
    return std::tie(X.Begin, X.Source) < std::tie(Y.Begin, Y.Source);
  });
  Latest.End = std::min(First.End, Second.End);
  return Latest;
}
