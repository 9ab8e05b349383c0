//===-- BreakTable.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CONTROL_BREAKTABLE_H
#define IPU_ACCESS_CONTROL_BREAKTABLE_H

#include "ipu/access/Code.h"
#include "ipu/access/Device.h"
#include "ipu/access/HistoryEvents.h"
#include "ipu/access/control/TileLink.h"
#include <map>

namespace ipu {

/// The one owner of a tile's traps, instruction break and watches. The tile's
/// contexts must be held while it changes anything.
///
/// A simulator is only told of them. On a card a trap replaces a word of code,
/// and any break would be fatal inside a `rpt` loop. So a loop that holds a
/// breakpoint, or might trigger a watch, has a trap on its `rpt`: a guard, from
/// which TileControl takes the loop over.
class BreakTable {
public:
  explicit BreakTable(TileLink &Link) : Link(Link) {}

  llvm::Error checkAdd(uint64_t Address, BreakKind Kind) const;
  void add(uint32_t Address, BreakKind Kind);
  void remove(uint32_t Address, BreakKind Kind);

  llvm::Error checkAdd(const Watch &New) const;
  void add(const Watch &New);
  void removeWatch(unsigned Id);

  /// Removes every break and watch.
  void clear();

  /// Whether a breakpoint of either kind is at \p Address.
  bool hasBreakpoint(uint32_t Address) const;
  bool hasBreakpointIn(const RepeatLoop &Loop) const;

  /// Whether a guard is at \p Address, or the trap that ends an iteration.
  bool hasHiddenTrap(uint32_t Address) const;

  /// Replaces the traps at the ends of the loops that have been taken over.
  void setIterationTraps(llvm::ArrayRef<uint32_t> Addresses) {
    replaceHidden(IterationTraps, Addresses);
  }

  /// Plants again those of a card's traps that the program has overwritten.
  void replant();

  /// Whether memory holds one of our traps at \p Address just now.
  bool isPlanted(uint32_t Address) const {
    return Traps.count(Address) && Lifted != Address;
  }

  std::vector<Watch> watches() const;

  /// The breakpoints and watches, for a tile in the past.
  Probe getProbe() const;
  /// Must follow a move in time.
  void reread();

  /// The watch that has a card's data break.
  const std::optional<Watch> &dataBreak() const { return DataBreak; }

  /// The watch of the simulator's that \p Context has just hit.
  std::optional<Watch> takeSimulatedHit(unsigned Context);

  /// Whether the watched bytes differ from when this was last asked.
  bool hasChanged(const Watch &W);

  /// Runs \p Step with nothing to stop an instruction at \p Address from
  /// starting, and with the data break off if \p AllowStores.
  void whileLifted(uint32_t Address, bool AllowStores,
                   llvm::function_ref<void()> Step);

  /// Runs \p Step with \p Word at \p Address, and the chip's two breaks off.
  void whileReplaced(uint32_t Address, uint32_t Word,
                     llvm::function_ref<void()> Step);

  /// Memory as the program would have it, without the traps.
  std::vector<uint8_t> readMemory(uint32_t Address, uint32_t Size);
  void writeMemory(uint32_t Address, llvm::ArrayRef<uint8_t> Bytes);

private:
  struct Trap {
    uint32_t Original = 0;
    unsigned Breakpoints = 0;
    unsigned Hidden = 0;
  };

  void cover(uint32_t Address, uint32_t Original, uint32_t Word);
  void setPlanted(uint32_t Address, bool On);
  Trap &plant(uint32_t Address);
  void dropIfUnused(uint32_t Address);
  void setHidden(uint32_t Address, bool On);
  void replaceHidden(std::vector<uint32_t> &Old, llvm::ArrayRef<uint32_t> New);
  void guardBreakpoint(uint32_t Address, bool On);
  void didChangeWatches();
  void setControl(unsigned Index, uint32_t Value);
  void enableChannel(unsigned Channel, bool On);
  void armDataBreak(const Watch &New);
  void disarmDataBreak();
  void sendSimulatedBreaks();
  void sendSimulatedWatches();

  TileLink &Link;
  std::map<uint32_t, Trap> Traps;
  std::vector<uint32_t> WatchGuards, IterationTraps;
  std::optional<uint32_t> Lifted;
  std::optional<uint32_t> InstructionBreak;
  std::optional<Watch> DataBreak;
  std::vector<Watch> SimulatedWatches;
  /// The bytes of each watch, by its id.
  std::map<unsigned, std::vector<uint8_t>> Watched;
};

} // namespace ipu

#endif // IPU_ACCESS_CONTROL_BREAKTABLE_H
