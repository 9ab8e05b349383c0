//===-- Scope.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_VALUES_SCOPE_H
#define IPU_ANALYSIS_VALUES_SCOPE_H

#include "ipu/analysis/unwind/Backtrace.h"
#include "ipu/analysis/values/VariableIndex.h"

namespace ipu {

/// The frame of one context in which names are looked up.
struct Scope {
  unsigned Tile = 0;
  unsigned Context = 0;
  Frame Concrete;
  /// How many frames the stack has inside Concrete.
  unsigned Depth = 0;
  /// Which of the functions at its address, counted from the innermost.
  unsigned InlineDepth = 0;
};

/// Chooses where on a tile to evaluate an expression. A tile that waits at a
/// barrier is deep in the runtime, so its innermost frame would seldom do.
struct ScopeSearch {
  /// The names that the expression uses.
  std::vector<std::string> Names;
  /// If not empty, only a frame of this function will do.
  std::string Function;

  /// Tries the live ones of \p Contexts, that which caused the stop first.
  /// Names mean what they do in the innermost frame of the user's, and failing
  /// that what they do in the first frame that has one of them.
  llvm::Expected<Scope> find(Device &Dev, unsigned Tile,
                             const TileStatus &Status, unsigned Contexts,
                             const Unwinder &Program,
                             VariableIndex &Variables) const;

  /// What find() gives for any one context that is at \p PC, if that does not
  /// depend on its stack.
  std::optional<Scope> findAt(uint32_t PC, const Unwinder &Program,
                              VariableIndex &Variables) const;
};

} // namespace ipu

#endif // IPU_ANALYSIS_VALUES_SCOPE_H
