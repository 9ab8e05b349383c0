//===-- Races.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CHECK_RACES_H
#define IPU_SIM_CHECK_RACES_H

// Finds races with vector clocks, as FastTrack and ThreadSanitizer do. Each
// context counts its own releases, and knows how far every other had counted
// at the last point that is ordered before its present instruction.

#include "ipu/sim/check/Calls.h"
#include "ipu/sim/check/Shadow.h"

namespace ipu::sim {

class RaceDetector {
public:
  /// An access to one word.
  struct Touch {
    Site Where;
    /// Its context's count. 0 is before everything.
    uint32_t Clock : 24;
    uint32_t Context : 3;
    /// A bit for each byte that the program meant.
    uint32_t Bytes : 4;
    uint32_t IsAtomic : 1;
  };
  struct Conflict {
    Touch Earlier;
    bool WasWrite;
  };

  RaceDetector() { reset(); }

  /// Records an access, and returns one that it races with. Making the same
  /// access again does no harm.
  LLVM_ATTRIBUTE_ALWAYS_INLINE std::optional<Conflict>
  access(uint32_t Address, Touch New, bool IsWrite) {
    Cell &Word = Cells.edit(Address);
    if (LLVM_UNLIKELY(New.IsAtomic) && !IsWrite && Word.Write.IsAtomic)
      acquire(New.Context, Address);
    const Clock &Now = Clocks[New.Context];
    auto IsOrdered = [&](Touch Old) { return Old.Clock <= Now[Old.Context]; };
    auto Races = [&](Touch Old) {
      return LLVM_UNLIKELY(!IsOrdered(Old)) && !(Old.IsAtomic && New.IsAtomic);
    };
    New.Clock = Latest[New.Context] = Now[New.Context];

    std::optional<Conflict> Found;
    if (Races(Word.Write))
      Found = {Word.Write, true};
    if (!IsWrite) {
      Word.Reads[!IsOrdered(Word.Reads[0])] = New;
      return Found;
    }
    for (Touch Read : Word.Reads)
      if (Races(Read) && !Found)
        Found = {Read, false};
    Word = {New, {}};
    if (LLVM_UNLIKELY(New.IsAtomic))
      release(New.Context, Address);
    return Found;
  }

  /// Orders all that \p From has done before all that \p To will do.
  void order(unsigned From, unsigned To);
  /// Whether every access so far is ordered before what \p Context will do.
  bool followsAll(unsigned Context) const;

private:
  using Clock = std::array<uint32_t, NumContexts>;
  /// Of reads by several contexts, one of two is never the next writer's.
  struct Cell {
    Touch Write;
    std::array<Touch, 2> Reads;
  };

  void reset();
  void tick(unsigned Context);
  void acquire(unsigned Context, uint32_t Address);
  void release(unsigned Context, uint32_t Address);

  std::array<Clock, NumContexts> Clocks;
  /// The count of each context at its last access.
  Clock Latest;
  ShadowMemory<Cell> Cells;
  /// By address, the clock of the last atomic store.
  CopyOnWrite<llvm::DenseMap<uint32_t, Clock>> Released;
};

} // namespace ipu::sim

#endif // IPU_SIM_CHECK_RACES_H
