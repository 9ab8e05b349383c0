//===-- HistoryState.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_HISTORY_HISTORYSTATE_H
#define IPU_SIM_HISTORY_HISTORYSTATE_H

#include "ipu/sim/history/Journal.h"

namespace ipu::sim {

/// Where a tile is in its history.
struct HistoryState {
  struct Access {
    uint32_t Address = 0;
    uint8_t Size = 0;
    /// A bit for each byte that gets a new value.
    uint8_t Changed = 0;
  };

  /// Null unless it is being recorded, and so is in the present.
  Journal *Log = nullptr;
  Bookmark Mark;
  PatchedWords Patched;

  /// Once rewound, it runs only through Replay, while it follows its journal.
  bool IsReplaying = false, IsFollowing = false, AwaitsBarrier = false;
  /// The journal says that the instruction in hand raised an exception.
  bool RepeatsRaise = false;
  Arrival AwaitedWord;
  /// The latest that took the slow path, as all to a watched page do.
  Access LastLoad, LastStore;

  /// Whether it is rewound, with all its contexts as good as stopped.
  bool isPaused() const { return IsReplaying && !IsFollowing; }
};

} // namespace ipu::sim

#endif // IPU_SIM_HISTORY_HISTORYSTATE_H
