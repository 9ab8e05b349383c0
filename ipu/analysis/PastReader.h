//===-- PastReader.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_PASTREADER_H
#define IPU_ANALYSIS_PASTREADER_H

// Reading a tile's history without moving the tile.

#include "ipu/access/History.h"
#include "ipu/analysis/Unwinder.h"

namespace ipu {

/// Reads one context as it was just before an event.
class PastReader final : public ContextReader {
public:
  PastReader(History &Past, unsigned Tile, const PastEvent &Event)
      : Past(Past), Tile(Tile), When(Event.At), Context(Event.Context) {}

  std::optional<uint32_t> readRegister(unsigned Reg) override;
  std::optional<uint32_t> readWord(uint32_t Address) override;

private:
  History &Past;
  const unsigned Tile;
  const Position When;
  const unsigned Context;
  std::optional<History::Registers> Registers;
  /// By address. A server is asked for a block of the stack at a time.
  std::map<uint32_t, std::vector<uint8_t>> Blocks;
};

/// Hands out what a probe finds in a tile's history, latest first.
class PastEvents {
public:
  using Check = llvm::function_ref<llvm::Error()>;

  /// A failure of \p CanGoOn ends a long search.
  PastEvents(History &Past, unsigned Tile, Check CanGoOn)
      : Past(Past), CanGoOn(CanGoOn), Search{Tile, {}} {}

  void restart(const Position &Before, Probe Wanted);
  /// Nothing at the start of history.
  llvm::Expected<std::optional<PastEvent>> next();
  /// How far back it has looked.
  const Position &getFrontier() const { return Search.Frontier; }

private:
  History &Past;
  const Check CanGoOn;
  PastSearch Search;
  Probe Sought;
  size_t Taken = 0;
};

} // namespace ipu

#endif // IPU_ANALYSIS_PASTREADER_H
