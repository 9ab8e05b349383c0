//===-- Heap.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CHECK_HEAP_H
#define IPU_SIM_CHECK_HEAP_H

#include "ipu/sim/check/Calls.h"
#include "ipu/sim/check/Provenance.h"
#include <deque>
#include <map>

namespace ipu::sim {

/// The blocks that the allocator has handed out. One that has been freed is
/// found by address until its place is used again, and by its serial number
/// until many more have been freed.
class Heap {
public:
  struct Event {
    Site Where;
    uint8_t Context = 0;
  };
  struct Block {
    uint32_t Begin = 0, Size = 0;
    Event Allocated;
    std::optional<Event> Freed;
    /// 0 if its pointers have no tag.
    uint32_t Serial = 0;

    uint32_t end() const { return Begin + Size; }
    Span getBytes() const { return {Begin, end()}; }
  };

  /// Forgets every block. \p Used may hold others, which were not seen made.
  void reset(Span Used) {
    Blocks = {};
    Serials = {};
    Unseen = Used;
  }

  uint32_t takeSerial() {
    return LastSerial = LastSerial % llvm::maxUIntN(Referent::NumberBits) + 1;
  }
  void add(const Block &New);

  /// The block that a pointer with this tag was made for, or null.
  const Block *find(Referent Meant) const;
  /// The last block that starts at or below \p Address, or null.
  const Block *findBelow(uint32_t Address) const;
  /// The block to blame for an access to \p Address, or null.
  const Block *findNearest(uint32_t Address) const;

  /// Bytes from \p Address on that the program may use. They may be none.
  Span findUsable(uint32_t Address) const;
  bool mayBeUnseen(uint32_t Address) const { return Unseen.contains(Address); }

private:
  const Block *findAbove(uint32_t Address) const;

  CopyOnWrite<std::map<uint32_t, Block>> Blocks;
  struct SerialIndex {
    llvm::DenseMap<uint32_t, Block> Blocks;
    /// Oldest first.
    std::deque<uint32_t> Freed;
  };
  CopyOnWrite<SerialIndex> Serials;
  uint32_t LastSerial = 0;
  Span Unseen;
};

} // namespace ipu::sim

#endif // IPU_SIM_CHECK_HEAP_H
