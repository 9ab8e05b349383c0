//===-- LoopPosition.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ARCH_LOOPPOSITION_H
#define IPU_ARCH_LOOPPOSITION_H

#include <cstdint>
#include <string>

namespace ipu {

/// How far a worker is through a `rpt` loop that the debugger has taken over.
struct LoopPosition {
  /// From 1, or 0 outside a loop.
  uint32_t Iteration = 0;
  uint32_t Count = 0;

  explicit operator bool() const { return Iteration; }
  bool operator==(LoopPosition Other) const { return pack() == Other.pack(); }

  /// The present iteration included, as in $REPEAT_COUNT.
  uint32_t left() const { return Iteration ? Count - Iteration + 1 : 0; }

  /// Such as `iteration 3 of 8`.
  std::string describe() const {
    return "iteration " + std::to_string(Iteration) + " of " +
           std::to_string(Count);
  }

  /// No chip counts in more than 16 bits.
  uint32_t pack() const { return Count << 16 | Iteration; }
  static LoopPosition unpack(uint32_t Word) {
    return {Word & 0xffff, Word >> 16};
  }
};

} // namespace ipu

#endif // IPU_ARCH_LOOPPOSITION_H
