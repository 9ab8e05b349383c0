//===-- InstructionCounter.h ------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CORE_INSTRUCTIONCOUNTER_H
#define IPU_SIM_CORE_INSTRUCTIONCOUNTER_H

// Exact counts of a tile's instructions, by call stack.
//
// Between two jumps a context issues instructions in a row. So only jumps are
// counted: each is an edge from the end of one such run to the start of the
// next. An instruction's count is what has entered below it, less what has
// left. An edge belongs to a stack and leads to one, so a call or a return
// costs no more than any other jump.

#include "ipu/access/TileProfile.h"
#include "ipu/sim/core/Context.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

namespace ipu::sim {

class Memory;

class InstructionCounter {
public:
  explicit operator bool() const { return IsOn; }

  /// Turns it on, with every count at 0. The stacks that it knows stay.
  void restart();

  /// Must precede \p C issuing anything, at a cost of \p Ticks each.
  void resume(const Context &C, uint32_t Ticks) {
    if (Cursors[C.Id].PC != C.PC || Cursors[C.Id].Ticks != Ticks)
      reopen(C, Ticks);
  }
  /// \p C has issued so many in a row, of which only the last may have jumped.
  void pass(const Context &C, const Memory &Mem, uint64_t Issued);
  /// \p C has come to its PC, and each jump on the way has been counted.
  void pause(const Context &C) { Cursors[C.Id].PC = C.PC; }
  /// \p Worker has been started at its PC.
  void launch(const Context &Worker);
  /// The supervisor's instruction, of \p Size bytes, takes further cycles.
  void prolong(unsigned Size, uint64_t Cycles);

  /// Counts a jump to \p To by the instruction that ends at \p End. Returns
  /// false if that is left to jumpSlowly.
  bool jumpQuickly(unsigned Id, uint32_t End, uint32_t To) {
    Cursor &Own = Cursors[Id];
    Edge &E = Edges.data()[Recent.data()[getSlot(Own.Stack, End, To)]];
    if (LLVM_UNLIKELY(E.Key != getKey(Own.Stack, End, To) || E.Stamp != Stamp))
      return false;
    follow(Own, E);
    return true;
  }
  /// \p Word is the instruction, and \p Link is what it has left in $lr.
  static void jumpSlowly(InstructionCounter &Self, unsigned Id, uint32_t End,
                         uint32_t To, uint32_t Word, uint32_t Link);

  /// rollBack() takes the counts back to the latest checkpoint().
  void checkpoint();
  void rollBack();

  struct Place {
    uint32_t Stack = 0, PC = 0;
  };
  Place locate(unsigned Id) const {
    return {Cursors[Id].Stack, Cursors[Id].PC};
  }
  /// The start of the function that has had most cycles since the last call.
  Place takeBusiest();

  /// Adds the stacks and the runs to \p P, and renumbers those of its spans.
  void describe(TileProfile &P) const;
  /// What a copy would take, beyond the object itself.
  size_t getBytes() const;

private:
  /// An address of 0 stands for a context that starts or stops being counted.
  struct Edge {
    uint64_t Key;
    uint64_t Issues = 0, Ticks = 0;
    /// Equal to the counter's, if rollBack() can restore it.
    uint32_t Stamp = 0;
    uint16_t NextStack = 0;
    bool IsCall = false;

    uint32_t getStack() const { return Key >> 2 * AddressBits; }
    uint32_t getEnd() const { return Key >> AddressBits & AddressMask; }
    uint32_t getTo() const { return Key & AddressMask; }
  };

  /// Where a context has got to. It has a run open unless Ticks is 0.
  struct Cursor {
    uint32_t Stack = 0, PC = 0;
    uint64_t Ticks = 0;
  };

  static constexpr unsigned AddressBits = 20, NumSlots = 1024;
  static constexpr uint32_t AddressMask = (1 << AddressBits) - 1;

  static uint64_t getKey(uint32_t Stack, uint32_t End, uint32_t To) {
    return (uint64_t(Stack) << AddressBits | End) << AddressBits | To;
  }
  static unsigned getSlot(uint32_t Stack, uint32_t End, uint32_t To) {
    return (Stack * 73 + End / 4 * 5 + To / 4) % NumSlots;
  }
  static void follow(Cursor &Own, Edge &E) {
    ++E.Issues;
    E.Ticks += Own.Ticks;
    Own.Stack = E.NextStack;
  }

  /// Makes the edge if need be, and readies it for a change.
  Edge &touch(uint32_t Stack, uint32_t End, uint32_t To, bool *IsNew = nullptr);
  void open(Cursor &Own);
  void close(Cursor &Own);
  void reopen(const Context &C, uint32_t Ticks);
  uint32_t findStack(const TileProfile::Stack &Wanted);
  uint32_t findCallee(uint32_t Stack, uint32_t Site, uint32_t Entry);
  uint32_t findCaller(uint32_t Stack, uint32_t To) const;
  /// Calls \p Visit with each edge, and with those that would close the runs.
  template <typename Visitor> void forEachEdge(Visitor Visit) const;
  std::vector<uint32_t> renumberStacks(TileProfile &P) const;

  bool IsOn = false;
  uint32_t Stamp = 1;
  std::array<Cursor, NumContexts> Cursors;
  /// The first matches no key.
  std::vector<Edge> Edges;
  /// Indices of Edges: a cache by getSlot, and all of them by their keys.
  std::vector<uint32_t> Recent;
  llvm::DenseMap<uint64_t, uint32_t> Indices;

  /// Their Calls are only the launches.
  std::vector<TileProfile::Stack> Stacks;
  /// By caller, context, site and entry.
  std::map<std::array<uint32_t, 4>, uint32_t> StackIndices;
  /// The stack that has made a call, by the callee's and the return address.
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> Callers;
  /// Each stack, with each address to which a call of its own returns.
  llvm::DenseSet<std::pair<uint32_t, uint32_t>> Landings;
  /// What each stack had spent at the last takeBusiest().
  std::vector<uint64_t> Spent;

  std::array<Cursor, NumContexts> OldCursors;
  std::vector<std::pair<uint32_t, Edge>> OldEdges;
};

} // namespace ipu::sim

#endif // IPU_SIM_CORE_INSTRUCTIONCOUNTER_H
