//===-- Edits.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_HISTORY_EDITS_H
#define IPU_SIM_HISTORY_EDITS_H

// The registers that injected instructions can change. The journal gets only
// their net effect, so the registers that a debugger borrows leave no trace.

#include "llvm/ADT/SmallVector.h"
#include <cstdint>

namespace ipu::sim {

class Tile;

/// Whether the supervisor's register \p Index serves only the debugger, and so
/// stays as it is when a tile goes back in time.
bool isDebugRegister(unsigned Index);

/// Sets a register as an Edit entry with these operands says.
void applyEdit(Tile &T, unsigned Owner, unsigned Place, uint32_t Value);

class EditTracker {
public:
  /// Must precede a change to \p T, or to its \p Context.
  void willChange(Tile &T, unsigned Context) {
    if (&T != Tracked || Context != TrackedContext)
      track(T, Context);
  }
  /// Adds to the journal of \p T how its registers differ from \p Before.
  void addDifferences(Tile &T, Tile &Before);
  /// Adds the changes so far to their tile's journal.
  void flush() {
    if (Tracked)
      addChanges();
  }

private:
  using Words = llvm::SmallVector<uint32_t, 0>;

  void track(Tile &T, unsigned Context);
  void addChanges();
  void addChanges(unsigned Owner, const Words &Before);

  Tile *Tracked = nullptr;
  unsigned TrackedContext = 0;
  Words OfContext, OfTile, Scratch;
};

} // namespace ipu::sim

#endif // IPU_SIM_HISTORY_EDITS_H
