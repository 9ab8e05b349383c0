//===-- AccessLog.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CORE_ACCESSLOG_H
#define IPU_SIM_CORE_ACCESSLOG_H

#include "ipu/sim/core/Memory.h"
#include <cstring>

namespace ipu::sim {

/// The loads and stores of contexts that run ahead of their slots. It tells
/// whether their order mattered, and can take the stores back. Its buffers are
/// the host thread's, so a log must end on the thread that began it.
class AccessLog {
public:
  /// The most instructions that may be issued between begin() and end().
  static constexpr uint64_t Capacity = 6 * 4096;

  bool isOn() const { return Marks; }
  void begin();
  /// The accesses from now on are those of \p Context.
  void select(unsigned Context) { Marks = FirstMarks + Context; }
  void end() { Marks = nullptr; }

  /// \p Address is in tile memory, and aligned.
  template <unsigned Size> void noteLoad(uint32_t Address) {
    uint8_t *Mark = Marks + size_t(Size < 4 ? Address & ~3 : Address) * 2;
    for (unsigned Offset = 0; Offset < Size; Offset += 4)
      Mark[Offset / 4 * MarksPerWord] = Stamp;
  }
  /// \p Old is the bytes that are about to be replaced.
  template <unsigned Size> void noteStore(uint32_t Address, const void *Old) {
    noteLoad<Size>(Address);
    uint32_t *Entry = Next;
    const uint32_t Addresses[] = {Address, Address + 4};
    std::memcpy(Entry, Addresses, Size);
    std::memcpy(Entry + MostWords, Old, Size);
    Next = Entry + Size / 4;
  }

  /// Whether one context has stored to a word that another has used, or seems
  /// to have because of a mark that an old log has left.
  bool hasConflict() const;
  /// Returns whether there could be any such marks.
  static bool forgetOldMarks();
  void undoStores(Memory &Mem) const;

private:
  struct Buffers;
  static Buffers &getBuffers();

  /// Each word of memory has a byte for each context, which holds the Stamp of
  /// the last log in which that context used it. So a load costs one store.
  static constexpr unsigned MarksPerWord = 8;
  /// An instruction stores two words at most.
  static constexpr size_t MostWords = 2 * Capacity;

  uint8_t *Marks = nullptr, *FirstMarks = nullptr;
  /// The address of each word that was stored. Its old value is MostWords on.
  uint32_t *Next = nullptr, *First = nullptr;
  uint8_t Stamp = 0;
};

} // namespace ipu::sim

#endif // IPU_SIM_CORE_ACCESSLOG_H
