//===-- TrafficTable.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_PAGE_TRAFFICTABLE_H
#define IPU_ANALYSIS_PAGE_TRAFFICTABLE_H

#include "ipu/access/TileSet.h"
#include "llvm/Support/JSON.h"
#include <map>

namespace ipu {

/// Who has sent how much to whom. A chip has two million pairs of tiles, so it
/// joins senders in a row, and receivers that have the same neighbours.
class TrafficTable {
public:
  explicit TrafficTable(unsigned Receivers) : Receivers(Receivers) {}

  /// \p Bytes is by rising sender.
  void add(unsigned Receiver,
           llvm::ArrayRef<std::pair<uint32_t, uint64_t>> Bytes);

  llvm::json::Object toJSON() const;

private:
  struct Senders {
    /// From the receiver to the first of them.
    int64_t Offset;
    int64_t Count;
    /// From each.
    uint64_t Bytes;

    bool operator<(const Senders &Other) const {
      return std::tie(Offset, Count, Bytes) <
             std::tie(Other.Offset, Other.Count, Other.Bytes);
    }
  };

  const unsigned Receivers;
  std::map<std::vector<Senders>, TileSet> Groups;
  uint64_t OmittedBytes = 0;
};

} // namespace ipu

#endif // IPU_ANALYSIS_PAGE_TRAFFICTABLE_H
