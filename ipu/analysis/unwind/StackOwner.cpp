//===-- StackOwner.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/unwind/StackOwner.h"

using namespace ipu;
using namespace llvm;

std::optional<StackOwner> StackOwner::find(Device &Dev, const Unwinder &Program,
                                           unsigned Tile,
                                           const TileStatus &Status,
                                           uint32_t Address) {
  for (unsigned C = 0; C != NumContexts; ++C) {
    DeviceContextReader Reader(Dev, Tile, C);
    if (!Status.Contexts[C].Live ||
        Address < Reader.readRegister(mreg::SP).value_or(UINT32_MAX))
      continue;
    std::vector<Frame> Frames = Program.unwind(Status.Contexts[C].PC, Reader);
    for (const Frame &Caller : drop_begin(Frames))
      if (Address < Caller.HighestSP)
        return StackOwner{C, Caller.HighestSP, Caller.PC};
  }
  return std::nullopt;
}

bool StackOwner::isLive(Device &Dev, const Unwinder &Program, unsigned Tile,
                        const TileStatus &Status) const {
  if (!Status.Contexts[Context].Live)
    return false;
  DeviceContextReader Reader(Dev, Tile, Context);
  std::vector<Frame> Frames =
      Program.unwind(Status.Contexts[Context].PC, Reader);
  return any_of(drop_begin(Frames), [&](const Frame &Caller) {
    return Caller.HighestSP == CallerSP && Caller.PC == ReturnAddress;
  });
}
