//===-- WireHistory.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_REMOTE_WIREHISTORY_H
#define IPU_ACCESS_REMOTE_WIREHISTORY_H

// History's calls, as a server performs them and as a client makes them.

#include "ipu/access/History.h"
#include "ipu/access/remote/Wire.h"

namespace ipu {

class LocalDevice;

/// Whether \p Call leaves every tile where it is.
bool onlyLooksBack(const wire::HistoryCall &Call);

llvm::Error performHistoryCall(LocalDevice &Dev, const TileSet &Tiles,
                               const wire::HistoryCall &Call,
                               WireReader &Reader, wire::HistoryResult &Result);

class RemoteHistory final : public History {
public:
  using Asker = std::function<llvm::Expected<wire::HistoryResult>(
      const TileSet &, const wire::HistoryCall &)>;

  RemoteHistory(unsigned TileCount, Asker Ask)
      : TileCount(TileCount), Ask(std::move(Ask)) {}

  llvm::Error setHistoryBudget(uint64_t Bytes) override;
  llvm::Expected<std::vector<Position>>
  positions(const TileSet &Tiles) override;
  llvm::Error search(llvm::MutableArrayRef<HistorySearch> Searches,
                     const std::optional<Probe> &Wanted) override;
  llvm::Expected<Registers> readRegistersAt(unsigned Tile, const Position &When,
                                            unsigned Context) override;
  llvm::Expected<std::vector<uint8_t>> readMemoryAt(unsigned Tile,
                                                    const Position &When,
                                                    uint64_t Address,
                                                    uint64_t Size) override;
  llvm::Error rewind(unsigned Tile, const Position &Where,
                     llvm::ArrayRef<HistoryEvent> Hits, bool Together) override;

private:
  const unsigned TileCount;
  const Asker Ask;
};

} // namespace ipu

#endif // IPU_ACCESS_REMOTE_WIREHISTORY_H
