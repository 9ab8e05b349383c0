//===-- Routines.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The routines of the library that stand in for arithmetic instructions. A
// supervisor has no floating-point unit, and no context has doubles or
// division.

#ifndef IPU_ANALYSIS_ORIGIN_ROUTINES_H
#define IPU_ANALYSIS_ORIGIN_ROUTINES_H

#include "ipu/support/Number.h"
#include "llvm/ADT/SmallVector.h"

namespace ipu::origin {

struct Routine {
  struct Argument {
    /// The first of its registers, numbered as in FrameRules.h.
    unsigned Reg;
    NumberType Type;

    unsigned getLastRegister() const { return Reg + Type.Size / 8; }
  };

  /// As the source of a worker would have it.
  std::string Name;
  Argument Result;
  llvm::SmallVector<Argument, 3> Operands;

  static std::optional<Routine> find(llvm::StringRef Symbol);
};

} // namespace ipu::origin

#endif // IPU_ANALYSIS_ORIGIN_ROUTINES_H
