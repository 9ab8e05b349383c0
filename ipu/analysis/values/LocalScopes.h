//===-- LocalScopes.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Where in a function its declarations are in scope. The compiler puts the
// entries of types and static variables outside their blocks, so for those it
// is the position in the source that decides.

#ifndef IPU_ANALYSIS_VALUES_LOCALSCOPES_H
#define IPU_ANALYSIS_VALUES_LOCALSCOPES_H

#include "llvm/DebugInfo/DWARF/DWARFDie.h"

namespace llvm {
class DWARFContext;
} // namespace llvm

namespace ipu {

/// Whether \p Entry is a function's, but does not stand in its block.
bool isHoisted(llvm::DWARFDie Entry);
/// Whether the compiler has noted the block of such an entry.
bool hasKnownScope(llvm::DWARFDie Entry);

/// Whether \p Entry is sure to be declared later in a function than \p Other.
/// If both are in scope, it hides that.
bool isDeclaredAfter(llvm::DWARFDie Entry, llvm::DWARFDie Other);

/// The place in the source that a frame has reached.
class SourcePoint {
public:
  static SourcePoint ofCode(llvm::DWARFContext &DWARF, uint32_t Address);
  /// That of the inlined call \p Call.
  static SourcePoint ofCall(llvm::DWARFDie Call);

  /// Whether the declaration of \p Entry is sure to be still to come.
  bool isBefore(llvm::DWARFDie Entry) const;
  /// Whether the hoisted \p Entry is in scope. Unset if that cannot be told.
  std::optional<bool> sees(llvm::DWARFDie Entry) const;

private:
  bool isInFileOf(llvm::DWARFDie Entry) const;

  /// An index among the unit's files.
  uint64_t File = 0;
  /// Each is 0 if it is not known.
  uint64_t Line = 0, Column = 0;
};

} // namespace ipu

#endif // IPU_ANALYSIS_VALUES_LOCALSCOPES_H
