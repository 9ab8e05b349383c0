//===-- HistoryReader.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/stepping/HistoryReader.h"
#include "llvm/Support/Endian.h"

using namespace ipu;
using namespace llvm;

std::optional<uint32_t> HistoryReader::readRegister(unsigned Reg) {
  if (!Registers)
    Registers = expectedToOptional(Hist.readRegistersAt(Tile, When, Context));
  return Registers ? std::optional((*Registers)[Reg]) : std::nullopt;
}

std::optional<uint32_t> HistoryReader::readWord(uint32_t Address) {
  constexpr uint32_t BlockSize = 1024;
  auto [Block, IsNew] = Blocks.try_emplace(alignDown(Address, BlockSize));
  if (IsNew)
    consumeError(Hist.readMemoryAt(Tile, When, Block->first, BlockSize)
                     .moveInto(Block->second));
  if (Address % BlockSize + 4 > Block->second.size())
    return std::nullopt;
  return support::endian::read32le(&Block->second[Address % BlockSize]);
}

void HistoryEvents::restart(const Position &Before, Probe Wanted) {
  Search = {Search.Tile, Before};
  Sought = std::move(Wanted);
  Taken = 0;
}

Expected<std::optional<HistoryEvent>> HistoryEvents::next() {
  while (Taken == Search.Found.size()) {
    if (Search.AtStart)
      return std::nullopt;
    if (Error E = CanGoOn())
      return E;
    if (Error E = Hist.search(Search, Sought))
      return E;
    Taken = 0;
  }
  return Search.Found[Taken++];
}
