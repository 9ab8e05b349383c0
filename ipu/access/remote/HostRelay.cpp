//===-- HostRelay.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/remote/HostRelay.h"

using namespace ipu;
using namespace llvm;

static constexpr size_t MostBytes = 16 << 20;

Expected<Host::Reply> HostRelay::serve(std::vector<HostMessage> FromTiles,
                                       bool Stalled) {
  for (HostMessage &Message : FromTiles) {
    Bytes += Message.Bytes.size();
    if (Message.Bytes.size() <= MostBytes) {
      Backlog.push_back(std::move(Message));
      continue;
    }
    for (size_t At = 0; At < Message.Bytes.size(); At += MostBytes)
      Backlog.push_back({Message.Tile, Message.Bytes.substr(At, MostBytes)});
  }
  IsDue = true;
  IsStalled = Stalled;
  return Reply();
}

bool HostRelay::isFull() const { return Bytes >= MostBytes; }

void HostRelay::report(wire::Result &Result) {
  if (!IsDue)
    return;
  wire::Result::ForHost &News = *Result.mutable_for_host();
  for (size_t Taken = 0; !Backlog.empty() && Taken < MostBytes;
       Backlog.pop_front()) {
    Taken += Backlog.front().Bytes.size();
    Bytes -= Backlog.front().Bytes.size();
    wire::HostMessage &Added = *News.add_messages();
    Added.set_tile(Backlog.front().Tile);
    Added.set_data(std::move(Backlog.front().Bytes));
  }
  Result.set_more(!IsStalled || !Backlog.empty());
}
