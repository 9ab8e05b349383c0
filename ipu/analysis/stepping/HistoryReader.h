//===-- HistoryReader.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_STEPPING_HISTORYREADER_H
#define IPU_ANALYSIS_STEPPING_HISTORYREADER_H

// Reading a tile's history without moving the tile.

#include "ipu/access/History.h"
#include "ipu/analysis/unwind/Unwinder.h"

namespace ipu {

/// Reads one context as it was just before an event.
class HistoryReader final : public ContextReader {
public:
  HistoryReader(History &Hist, unsigned Tile, const HistoryEvent &Event)
      : Hist(Hist), Tile(Tile), When(Event.At), Context(Event.Context) {}

  std::optional<uint32_t> readRegister(unsigned Reg) override;
  std::optional<uint32_t> readWord(uint32_t Address) override;

private:
  History &Hist;
  const unsigned Tile;
  const Position When;
  const unsigned Context;
  std::optional<History::Registers> Registers;
  /// By address. A server is asked for a block of the stack at a time.
  std::map<uint32_t, std::vector<uint8_t>> Blocks;
};

/// Hands out what a probe finds in a tile's history, latest first.
class HistoryEvents {
public:
  using Check = llvm::function_ref<llvm::Error()>;

  /// A failure of \p CanGoOn ends a long search.
  HistoryEvents(History &Hist, unsigned Tile, Check CanGoOn)
      : Hist(Hist), CanGoOn(CanGoOn), Search{Tile, {}} {}

  void restart(const Position &Before, Probe Wanted);
  /// Nothing at the start of history.
  llvm::Expected<std::optional<HistoryEvent>> next();
  /// How far back it has looked.
  const Position &getFrontier() const { return Search.Frontier; }

private:
  History &Hist;
  const Check CanGoOn;
  HistorySearch Search;
  Probe Sought;
  size_t Taken = 0;
};

} // namespace ipu

#endif // IPU_ANALYSIS_STEPPING_HISTORYREADER_H
