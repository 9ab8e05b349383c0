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
  std::array<uint8_t, HighestAddress / 4 * MarksPerWord> Marks;
  std::array<uint32_t, 2 * MostWords> Stores;
  /// Since the marks were all 0. Stamps come round again after UINT8_MAX.
  uint64_t Logs;
};

AccessLog::Buffers &AccessLog::getBuffers() {
  // From calloc, so that the pages that are never used take no memory.
  static thread_local std::unique_ptr<Buffers, decltype(&std::free)> Own(
      static_cast<Buffers *>(safe_calloc(1, sizeof(Buffers))), std::free);
  return *Own;
}

void AccessLog::begin() {
  Buffers &Own = getBuffers();
  Stamp = 1 + Own.Logs++ % UINT8_MAX;
  Marks = FirstMarks = Own.Marks.data();
  Next = First = Own.Stores.data();
}

bool AccessLog::forgetOldMarks() {
  Buffers &Own = getBuffers();
  if (Own.Logs <= UINT8_MAX)
    return false;
  std::fill(&Own.Marks[LowestAddress / 4 * MarksPerWord], Own.Marks.end(), 0);
  Own.Logs = 0;
  return true;
}

// Each word that was stored has its writer's mark, so any more is another's.
bool AccessLog::hasConflict() const {
  using Bytes = uint8_t __attribute__((ext_vector_type(MarksPerWord)));
  using Words = uint32_t __attribute__((ext_vector_type(MarksPerWord)));
  for (ArrayRef<uint32_t> Rest(First, Next); !Rest.empty();) {
    ArrayRef<uint32_t> Some = Rest.take_front(UINT8_MAX);
    Rest = Rest.drop_front(Some.size());
    Bytes Counts = 0;
#pragma unroll 4
    for (uint32_t Address : Some) {
      Bytes Users;
      std::memcpy(&Users, FirstMarks + size_t(Address) * 2, sizeof Users);
      Counts -= Bytes(Users == Stamp);
    }
    if (__builtin_reduce_add(__builtin_convertvector(Counts, Words)) !=
        Some.size())
      return true;
  }
  return false;
}

void AccessLog::undoStores(Memory &Mem) const {
  for (const uint32_t *Entry = Next; Entry-- != First;) {
    if (uint8_t *Bytes = Mem.findWritable<4>(*Entry))
      support::endian::write32le(Bytes, Entry[MostWords]);
    else
      Mem.writeWord(*Entry, Entry[MostWords]);
  }
}
