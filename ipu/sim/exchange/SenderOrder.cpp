//===-- SenderOrder.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/exchange/SenderOrder.h"

using namespace ipu::sim;

void SenderOrder::push(unsigned Tile) {
  Path.push_back(Tile);
  OnPath.set(Tile);
  Visited.set(Tile);
}

void SenderOrder::pop() {
  OnPath.reset(Path.back());
  Path.pop_back();
}

std::optional<unsigned> SenderOrder::next() {
  while (Path.empty() && !Starts.empty())
    if (Finished[Starts.back()])
      Starts.pop_back();
    else
      push(Starts.back());
  return Path.empty() ? std::nullopt : std::optional(Path.back());
}

void SenderOrder::didRun(std::optional<unsigned> Sender) {
  unsigned Tile = Path.back();
  if (LoopStart == Tile)
    LoopStart.reset();
  if (LoopStart)
    return pop();
  if (!Sender || Finished[*Sender] || Sender == Tile) {
    Finished.set(Tile);
    return pop();
  }
  if (!OnPath[*Sender])
    return push(*Sender);
  // A word takes time to arrive, so one tile of a loop can always go on.
  LoopStart = Sender;
  pop();
}
