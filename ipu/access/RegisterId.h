//===-- RegisterId.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_REGISTERID_H
#define IPU_ACCESS_REGISTERID_H

#include <cstdint>

namespace ipu {

/// A register, as one context of a tile sees it.
struct RegisterId {
  enum File : uint8_t {
    Main,        ///< `$m0` to `$m15`.
    Aux,         ///< `$a0` to `$a15`, of a worker.
    Control,     ///< Numbered apart for the supervisor and for workers.
    Debug,       ///< The tile's debug interface.
    Loop,        ///< The debugger's count of a `rpt` loop; see LoopIndex.
    Accumulator, ///< `$AACC[N]`, of a worker.
    /// The tile's weights, low word first. Only a simulator can read them.
    Weight,
  };
  enum LoopIndex : uint16_t {
    Iteration,
    /// A packed LoopPosition. A move of the PC out of a body abandons the loop,
    /// so whoever means to come back saves this, and writes it after the PC.
    Position,
    NumLoopIndices
  };

  File In;
  uint16_t Index;
};

} // namespace ipu

#endif // IPU_ACCESS_REGISTERID_H
