//===-- Heap.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CHECK_HEAP_H
#define IPU_SIM_CHECK_HEAP_H

#include "ipu/sim/check/Calls.h"
#include "ipu/sim/check/ProgramMap.h"
#include "ipu/sim/check/Shadow.h"
#include <map>

namespace ipu::sim {

/// The blocks that the allocator has handed out. One that has been freed is
/// remembered until its place is used again.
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

    uint32_t end() const { return Begin + Size; }
  };

  /// Forgets every block. \p Used may hold others, which were not seen made.
  void reset(Span Used) {
    Blocks = {};
    Unseen = Used;
  }

  void add(const Block &New);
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
  Span Unseen;
};

} // namespace ipu::sim

#endif // IPU_SIM_CHECK_HEAP_H
