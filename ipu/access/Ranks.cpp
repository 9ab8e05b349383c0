//===-- Ranks.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/Ranks.h"

using namespace ipu;
using namespace llvm;

namespace {
class OnlyRank final : public Ranks {
public:
  OnlyRank() : Ranks(0, 1) {}

  void send(unsigned, std::string) override { llvm_unreachable("no peer"); }
  std::string receive(unsigned) override { llvm_unreachable("no peer"); }
};
} // namespace

Ranks &Ranks::alone() {
  // A device may outlast static destruction.
  static auto *Only = new OnlyRank;
  return *Only;
}

std::vector<std::string> Ranks::trade(std::vector<std::string> ToEach) {
  for (auto [Rank, Out] : enumerate(ToEach))
    if (Rank != Index)
      send(Rank, std::move(Out));
  for (auto [Rank, In] : enumerate(ToEach))
    if (Rank != Index)
      In = receive(Rank);
  flush();
  return ToEach;
}

Error Ranks::agree(Error Own) {
  if (Count == 1)
    return Own;
  for (const std::string &Message : gather(toString(std::move(Own))))
    if (!Message.empty())
      return createStringError(Message);
  return Error::success();
}
