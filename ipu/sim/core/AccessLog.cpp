//===-- AccessLog.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/core/AccessLog.h"
#include "llvm/Support/Endian.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

struct AccessLog::Buffers {
  static constexpr size_t getMarkIndex(uint32_t Address) {
    return Address / 4 * MarksPerWord;
  }

  std::array<uint8_t, HighestAddress / 4 * MarksPerWord> Marks;
  /// An instruction stores two words at most.
  std::array<OldWord, 2 * Capacity> Stores;
  uint8_t LastStamp = UINT8_MAX;
};

void AccessLog::begin() {
  // Default-initialised, so that the pages that are never used take no memory.
  static thread_local std::unique_ptr<Buffers> Own(new Buffers);
  if (Own->LastStamp == UINT8_MAX) {
    std::fill(Own->Marks.begin() + Buffers::getMarkIndex(LowestAddress),
              Own->Marks.end(), 0);
    Own->LastStamp = 0;
  }
  Stamp = ++Own->LastStamp;
  Marks = FirstMarks = Own->Marks.data();
  Next = First = Own->Stores.data();
}

bool AccessLog::hasConflict() const {
  constexpr uint64_t EachByte = ~0ull / 0xff, Low = 0x7f * EachByte;
  uint64_t Others = 0;
  for (const OldWord &Store : ArrayRef(First, Next)) {
    uint64_t Differences =
        Stamp * EachByte ^
        support::endian::read64le(FirstMarks +
                                  Buffers::getMarkIndex(Store.Address));
    // The top bit of each byte that is zero. One of them is the writer's.
    uint64_t Users = ~(((Differences & Low) + Low) | Differences | Low);
    Others |= Users & (Users - 1);
  }
  return Others;
}

void AccessLog::undoStores(Memory &Mem) const {
  for (const OldWord &Store : reverse(ArrayRef(First, Next))) {
    if (uint8_t *Bytes = Mem.findWritable<4>(Store.Address))
      support::endian::write32le(Bytes, Store.Word);
    else
      Mem.writeWord(Store.Address, Store.Word);
  }
}
