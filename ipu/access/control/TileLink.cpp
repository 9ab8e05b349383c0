//===-- TileLink.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/control/TileLink.h"
#include "ipu/sim/pod/Simulator.h"

using namespace ipu;

/// A word takes three injections, so variables go that way and arrays do not.
static constexpr uint32_t LargestInjectedRead = 32;

std::vector<uint8_t> TileLink::readMemory(unsigned Context, uint32_t Address,
                                          uint32_t Size) {
  std::vector<uint8_t> Bytes(Size);
  if (Sim && Size > LargestInjectedRead)
    cantFail(Sim->readMemory(Number, Address, Bytes));
  else
    Debug.readMemory(Context, Address, Bytes);
  return Bytes;
}
