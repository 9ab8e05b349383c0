//===-- BreakTable.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CONTROL_BREAKTABLE_H
#define IPU_ACCESS_CONTROL_BREAKTABLE_H

#include "ipu/access/control/TileLink.h"
#include "ipu/image/CodeStructure.h"
#include <map>

namespace ipu {

/// The one owner of a tile's traps, instruction break and watches. It counts
/// them, and a subclass makes them take effect. The tile's contexts must be
/// held while it changes anything.
class BreakTable {
public:
  llvm::Error checkAdd(uint64_t Address, BreakKind Kind) const;
  void add(uint32_t Address, const Break &What);
  void remove(uint32_t Address, const Break &What);

  virtual llvm::Error checkAddWatch(const Watch &New) const;
  void addWatch(const Watch &New);
  void removeWatch(unsigned Id);

  /// Removes every break and watch.
  void clear();

  /// Whether a breakpoint of either kind is at \p Address.
  bool hasBreakpoint(uint32_t Address) const;
  bool hasBreakpointIn(const RepeatLoop &Loop) const;

  /// Whether any breakpoint at \p Address may want \p Context to stop.
  bool wantsStop(uint32_t Address, unsigned Context,
                 Condition::Reader &State) const;

  /// Whether a guard is at \p Address, or the trap that ends an iteration.
  bool hasHiddenTrap(uint32_t Address) const;

  /// Replaces the traps at the ends of loops.
  void setIterationTraps(llvm::ArrayRef<uint32_t> Addresses) {
    replaceHidden(IterationTraps, Addresses);
  }

  llvm::ArrayRef<Watch> watches() const { return Watches; }
  /// Whether the watched bytes differ from when this was last asked.
  bool hasChanged(const Watch &W);
  /// Must follow a change to memory that is no news to a watch.
  void rereadWatches();

  /// Runs \p Step with nothing to stop an instruction at \p Address from
  /// starting, and with the data break off if \p AllowStores.
  void whileLifted(uint32_t Address, bool AllowStores,
                   llvm::function_ref<void()> Step);

  /// Runs \p Step with \p Word at \p Address, and the chip's two breaks off.
  void whileReplaced(uint32_t Address, uint32_t Word,
                     llvm::function_ref<void()> Step);

  /// Memory as the program would have it, without the traps.
  virtual std::vector<uint8_t> readMemory(uint32_t Address, uint32_t Size);
  uint32_t readWord(uint32_t Address);
  void writeMemory(uint32_t Address, llvm::ArrayRef<uint8_t> Bytes);

protected:
  /// The bits of DBG_CTL.
  enum Channel { InstructionChannel, DataChannel };

  explicit BreakTable(TileLink &Link) : Link(Link) {}
  ~BreakTable() = default;

  /// Makes a trap take effect, or not. It may be so already.
  virtual void setPlanted(uint32_t Address, bool On) = 0;
  /// Where a breakpoint at \p Address needs a guard: a hidden trap that keeps
  /// it from stopping a context inside a `rpt` body for good.
  virtual std::optional<uint32_t> findGuard(uint32_t Address) const = 0;
  /// Must precede each change of whileReplaced to the code.
  virtual void willPatch(uint32_t Address, uint32_t Original, uint32_t Word) {}
  virtual void didChangeWatches() = 0;
  virtual void store(uint32_t Address, llvm::ArrayRef<uint8_t> Bytes) = 0;

  /// The addresses of the breakpoints of either kind.
  std::vector<uint32_t> breakpoints() const;
  /// Moves a set of hidden traps from the addresses \p Old to \p New.
  void replaceHidden(std::vector<uint32_t> &Old, llvm::ArrayRef<uint32_t> New);
  void setControl(unsigned Index, uint32_t Value);
  void enableChannel(Channel Which, bool On);

  TileLink &Link;

private:
  /// The users of the trap at one address.
  struct Trap {
    llvm::SmallVector<Condition, 1> Breakpoints;
    unsigned Hidden = 0;
  };

  Trap &plant(uint32_t Address);
  void dropIfUnused(uint32_t Address);
  void setHidden(uint32_t Address, bool On);
  void setGuarded(uint32_t Address, bool On);

  std::map<uint32_t, Trap> Traps;
  std::vector<uint32_t> IterationTraps;
  std::optional<uint32_t> InstructionBreak;
  std::vector<Watch> Watches;
  /// The bytes of each watch, by its id.
  std::map<unsigned, std::vector<uint8_t>> Watched;
};

} // namespace ipu

#endif // IPU_ACCESS_CONTROL_BREAKTABLE_H
