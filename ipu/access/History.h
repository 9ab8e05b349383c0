//===-- History.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_HISTORY_H
#define IPU_ACCESS_HISTORY_H

#include "ipu/access/HistoryEvents.h"
#include "ipu/access/TileSet.h"
#include "ipu/arch/Registers.h"
#include "llvm/Support/Error.h"

namespace ipu {

/// The history of a simulated device.
///
/// Tiles that have gone back run forward by replay: they do just what they did
/// before, and print nothing, until they are up to date. A write to any tile
/// drops that future, with a warning in the log.
class History {
public:
  /// The `$m` registers, and then the `$a` registers.
  using Registers = std::array<uint32_t, 2 * RegistersPerFile>;

  /// As a destination, the start of history.
  static constexpr Position Start = {{}, 0, 0};

  /// Records from now on, in about this much memory. 0 stops it, and every
  /// other call then fails.
  virtual llvm::Error setHistoryBudget(uint64_t Bytes) = 0;

  /// Where each tile is.
  virtual llvm::Expected<std::vector<Position>>
  positions(const TileSet &Tiles) = 0;

  /// Takes each search back by one stretch. Without \p Wanted, each looks for
  /// the hits of its tile's breaks and watches.
  virtual llvm::Error search(llvm::MutableArrayRef<HistorySearch> Searches,
                             const std::optional<Probe> &Wanted) = 0;

  /// These read a tile as it was, and move nothing.
  virtual llvm::Expected<Registers>
  readRegistersAt(unsigned Tile, const Position &When, unsigned Context) = 0;
  virtual llvm::Expected<std::vector<uint8_t>>
  readMemoryAt(unsigned Tile, const Position &When, uint64_t Address,
               uint64_t Size) = 0;

  /// Takes \p Tile to \p Where, with \p Hits as its reasons to have stopped. No
  /// tile may be running. If \p Together, every tile that is later goes back to
  /// that moment; otherwise those that must do so wait until one is resumed or
  /// changed. DeviceEvents::Moved names the tiles.
  virtual llvm::Error rewind(unsigned Tile, const Position &Where,
                             llvm::ArrayRef<HistoryEvent> Hits,
                             bool Together) = 0;

protected:
  ~History() = default;
};

} // namespace ipu

#endif // IPU_ACCESS_HISTORY_H
