//===-- HistoryEvents.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_HISTORYEVENTS_H
#define IPU_ACCESS_HISTORYEVENTS_H

// Places in the history of a simulated device, and what happened at them.

#include "ipu/arch/LoopPosition.h"
#include "ipu/arch/Machine.h"
#include "llvm/ADT/SmallVector.h"
#include <cstdint>
#include <tuple>
#include <vector>

namespace ipu {

/// A time of the whole device, in which no effect comes before its cause.
/// Cycles alone would not do, since a tile that is held counts none.
struct Moment {
  /// Counts the times that the debugger has resumed or changed tiles.
  uint64_t Phase = 0;
  uint64_t Cycle = 0;

  bool operator<(const Moment &Other) const {
    return std::tie(Phase, Cycle) < std::tie(Other.Phase, Other.Cycle);
  }
};

/// A place in the history of one tile. As a bound, each member limits by
/// itself, and none does by default.
struct Position {
  Moment When = {UINT64_MAX, UINT64_MAX};
  /// How much of the tile's journal lies before it.
  uint64_t Offset = UINT64_MAX;
  uint64_t Cycle = UINT64_MAX;
  /// The tile can go back to this cycle unnoticed by the others.
  uint64_t QuietSince = 0;

  static Position atCycle(uint64_t Cycle) {
    Position Bound;
    Bound.Cycle = Cycle;
    return Bound;
  }
  bool operator<(const Position &Other) const {
    return std::tie(Offset, Cycle) < std::tie(Other.Offset, Other.Cycle);
  }
  bool operator==(const Position &Other) const {
    return !(*this < Other) && !(Other < *this);
  }
  bool isWithin(const Position &Bound) const {
    return !(Bound < *this) && !(Bound.When < When) && Cycle <= Bound.Cycle;
  }
};

struct HistoryEvent {
  enum EventKind : uint8_t {
    /// An instruction at a break, or of a context that is traced.
    Issue,
    /// The same, but it faulted.
    Fault,
    /// Accesses to watched bytes.
    Load,
    Store,
    Receive,
    /// The debugger, or a system call, wrote to them.
    Edit,
    /// The supervisor started a worker whose launch is wanted.
    Launch,
    /// None: it stands for the end of a step back.
    Step,
    /// A worker that is traced ended.
    Exit,
    /// The program's own `trap`, and its system call.
    Trap,
    SystemCall,
    /// Watched bytes came from the host program, to the context that asked.
    FromHost,
  };

  EventKind Kind = Issue;
  /// Just before it.
  Position At;
  unsigned Context = 0;
  uint32_t PC = 0, SP = 0;
  LoopPosition Loop = {};

  /// \name Of an access
  /// @{
  unsigned WatchId = 0;
  uint32_t Address = 0;
  unsigned Size = 0;
  /// A bit for each byte that got a new value.
  unsigned Changed = 0;
  /// @}

  /// \name Of a word that was received
  /// @{
  unsigned Sender = 0;
  uint32_t SentFrom = 0;
  uint64_t SentIn = 0;
  /// @}
};

/// What to look out for in a tile's history.
struct Probe {
  struct Watch {
    unsigned Id = 0;
    uint32_t Address = 0, Size = 0;
    bool Loads = false, Stores = false;
    /// Leaves out the stores that change none of the bytes.
    bool OnlyChanges = false;
    /// Takes in the debugger's writes, and those of the functions it calls.
    bool Edits = false;
  };

  llvm::SmallVector<uint32_t, 2> Breaks;
  llvm::SmallVector<Watch, 1> Watches;
  /// The contexts of which every instruction counts, a bit for each.
  unsigned Traced = 0;
  unsigned Launched = 0;

  bool empty() const {
    return Breaks.empty() && Watches.empty() && !Traced && !Launched;
  }
  bool isOfSupervisorAlone() const {
    return Breaks.empty() && Watches.empty() &&
           (Traced | Launched) == 1u << SupervisorContext;
  }
};

/// A search that works its way back through one tile's history.
struct HistorySearch {
  unsigned Tile = 0;
  /// What lies from here on has been searched.
  Position Frontier;
  /// How many cycles to search next.
  uint64_t Span = 256;
  bool AtStart = false;
  /// What the last stretch held, latest first.
  std::vector<HistoryEvent> Found = {};
};

} // namespace ipu

#endif // IPU_ACCESS_HISTORYEVENTS_H
