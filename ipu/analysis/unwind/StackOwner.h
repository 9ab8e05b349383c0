//===-- StackOwner.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_UNWIND_STACKOWNER_H
#define IPU_ANALYSIS_UNWIND_STACKOWNER_H

#include "ipu/analysis/unwind/Backtrace.h"

namespace ipu {

/// A call whose frame holds some bytes of a stopped tile's stack.
struct StackOwner {
  unsigned Context;
  /// The caller's $sp, and where it goes on.
  uint32_t CallerSP, ReturnAddress;

  static std::optional<StackOwner> find(Device &Dev, const Unwinder &Program,
                                        unsigned Tile, const TileStatus &Status,
                                        uint32_t Address);

  /// Whether that call, or the same one made again, is under way.
  bool isLive(Device &Dev, const Unwinder &Program, unsigned Tile,
              const TileStatus &Status) const;
};

} // namespace ipu

#endif // IPU_ANALYSIS_UNWIND_STACKOWNER_H
