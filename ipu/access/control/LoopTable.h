//===-- LoopTable.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CONTROL_LOOPTABLE_H
#define IPU_ACCESS_CONTROL_LOOPTABLE_H

#include "ipu/arch/LoopPosition.h"
#include "ipu/arch/Machine.h"
#include "ipu/image/CodeStructure.h"
#include "llvm/ADT/SmallVector.h"
#include <array>

namespace ipu {

/// The `rpt` loops in which a tile's workers are held. On a card these are the
/// loops that the debugger counts in place of the chip, and this is all that
/// the tile does not know. For a simulator it is what that said at the last
/// stop.
class LoopTable {
public:
  /// \p Where must be an iteration of \p Loop, or none.
  void enter(unsigned Context, RepeatLoop Loop, LoopPosition Where) {
    Entries[Context] = {Loop, Where};
  }
  void leave(unsigned Context) { Entries[Context].Where = {}; }

  /// Counts \p Iterations as done, and leaves the loop after its last.
  void advance(unsigned Context, uint32_t Iterations);

  bool has(unsigned Context) const { return bool(position(Context)); }
  /// A bit for each context that is in a loop.
  unsigned contexts() const;

  /// The last that it entered.
  const RepeatLoop &loop(unsigned Context) const {
    return Entries[Context].Loop;
  }
  LoopPosition position(unsigned Context) const {
    return Entries[Context].Where;
  }

  /// Whether \p Context has just finished an iteration, if it is at \p PC.
  bool isAtEnd(unsigned Context, uint32_t PC) const {
    return has(Context) && PC == loop(Context).End;
  }

  /// The ends of the loops that the contexts in \p Mask are in.
  llvm::SmallVector<uint32_t> ends(unsigned Mask) const;

private:
  struct Entry {
    RepeatLoop Loop;
    LoopPosition Where;
  };
  std::array<Entry, NumContexts> Entries;
};

} // namespace ipu

#endif // IPU_ACCESS_CONTROL_LOOPTABLE_H
