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

  /// Records an access to a word, and returns one that it races with. Making
  /// the same access again does no harm.
  std::optional<Conflict> access(uint32_t Address, Touch New, bool IsWrite);
  /// The same for one or two whole words, in the usual case: nothing is atomic,
  /// and nothing races. Otherwise it returns false, and changes nothing.
  LLVM_ATTRIBUTE_ALWAYS_INLINE bool accessQuickly(uint32_t Address,
                                                  unsigned Count, Site Where,
                                                  unsigned Context,
                                                  bool IsWrite) {
    ShadowPage<Cell> &Page = Cells.edit(Address);
    const Cell &Old = Page.get(Address);
    const Clock &Now = Clocks[Context];
    auto IsOrdered = [&](Touch Then) {
      return Then.Clock <= Now[Then.Context];
    };
    if (!IsOrdered(Old.Write) || (Count == 2 && !Page.isLikeNext(Address)) ||
        (IsWrite && !(IsOrdered(Old.Reads[0]) && IsOrdered(Old.Reads[1]))))
      return false;
    Touch New = {Where, Latest[Context] = Now[Context], Context, 0xf, false};
    if (IsWrite)
      Cells.set(Page, Address, Count, {New, {}});
    else if (IsOrdered(Old.Reads[0]))
      Cells.set(Page, Address, Count, {Old.Write, {New, Old.Reads[1]}});
    else
      Cells.set(Page, Address, Count, {Old.Write, {Old.Reads[0], New}});
    return true;
  }

  /// Whether a read of a word by \p Context would race with its last write.
  bool wouldRace(uint32_t Address, unsigned Context) const {
    const ShadowPage<Cell> *Page = Cells.find(Address);
    Touch Write = Page ? Page->get(Address).Write : Touch();
    return Write.Clock > Clocks[Context][Write.Context];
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
