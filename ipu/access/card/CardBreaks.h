//===-- CardBreaks.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CARD_CARDBREAKS_H
#define IPU_ACCESS_CARD_CARDBREAKS_H

#include "ipu/access/control/BreakTable.h"

namespace ipu {

/// A card's breaks. A trap replaces a word of code, and any break would be
/// fatal inside a `rpt` loop. So a loop that holds a breakpoint, or might
/// trigger the watch, has a guard on its `rpt`, from which it is taken over.
class CardBreaks final : public BreakTable {
public:
  explicit CardBreaks(TileLink &Link) : BreakTable(Link) {}

  llvm::Error checkAddWatch(const Watch &New) const override;
  std::vector<uint8_t> readMemory(uint32_t Address, uint32_t Size) override;

  /// Whether memory holds one of our traps at \p Address just now.
  bool isPlanted(uint32_t Address) const { return Originals.count(Address); }
  /// Plants again those traps that the program has overwritten.
  void replant();

  /// The watch that has the chip's data break, or null.
  const Watch *dataBreak() const {
    return watches().empty() ? nullptr : &watches().front();
  }

private:
  void setPlanted(uint32_t Address, bool On) override;
  std::optional<uint32_t> findGuard(uint32_t Address) const override;
  void didChangeWatches() override;
  void store(uint32_t Address, llvm::ArrayRef<uint8_t> Bytes) override;

  /// The words that traps have replaced, by address.
  std::map<uint32_t, uint32_t> Originals;
  std::vector<uint32_t> WatchGuards;
};

} // namespace ipu

#endif // IPU_ACCESS_CARD_CARDBREAKS_H
