//===-- TrafficTable.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/page/TrafficTable.h"

using namespace ipu;
using namespace llvm;

static constexpr size_t MostRows = 150'000, LeastRowsOfTile = 16;

void TrafficTable::add(unsigned Receiver,
                       ArrayRef<std::pair<uint32_t, uint64_t>> Bytes) {
  std::vector<Senders> Rows;
  for (auto [Sender, Amount] : Bytes) {
    int64_t Offset = int64_t(Sender) - Receiver;
    if (Rows.empty() || Rows.back().Bytes != Amount ||
        Rows.back().Offset + Rows.back().Count != Offset)
      Rows.push_back({Offset, 0, Amount});
    ++Rows.back().Count;
  }

  sort(Rows, [](const Senders &A, const Senders &B) {
    return std::pair(B.Count * B.Bytes, A.Offset) <
           std::pair(A.Count * A.Bytes, B.Offset);
  });
  for (; Rows.size() > std::max(MostRows / Receivers, LeastRowsOfTile);
       Rows.pop_back())
    OmittedBytes += Rows.back().Count * Rows.back().Bytes;
  if (!Rows.empty())
    Groups[std::move(Rows)].insert(Receiver);
}

json::Object TrafficTable::toJSON() const {
  json::Array All;
  for (const auto &[Rows, Tiles] : Groups) {
    json::Array Numbers;
    for (const Senders &Row : Rows) {
      Numbers.push_back(Row.Offset);
      Numbers.push_back(Row.Count);
      Numbers.push_back(Row.Bytes);
    }
    All.push_back(
        json::Object{{"tiles", Tiles.str()}, {"senders", std::move(Numbers)}});
  }
  return json::Object{{"receivers", std::move(All)},
                      {"omitted_bytes", OmittedBytes}};
}
