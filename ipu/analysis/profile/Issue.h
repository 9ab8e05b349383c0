//===-- Issue.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_PROFILE_ISSUE_H
#define IPU_ANALYSIS_PROFILE_ISSUE_H

// What an instruction or a bundle does with its slot.

#include "ipu/arch/Instructions.h"
#include "ipu/image/Image.h"

namespace ipu {

struct Issue {
  Issue(const Image &Program, uint32_t Address);

  bool is(InstructionRole Role) const { return Main && Main->Form->is(Role); }
  /// Where a branch or a plain jump goes. Otherwise 0.
  uint32_t getTarget() const;
  /// Whether it gives work to both pipelines.
  bool isFull() const;
  /// Its instruction that does floating-point arithmetic, or null.
  const Instruction *getArithmetic() const;
  unsigned countFlops() const;

  uint32_t End;
  /// A lone instruction is the main one, whatever its pipeline.
  std::optional<Instruction> Main, Aux;
};

/// Whether \p I is a `nop` or an `fnop`.
bool isPadding(const Instruction &I);

/// The additions, multiplications, divisions and functions of one issue. It
/// leaves out comparisons and conversions.
unsigned countFlops(const InstructionForm &Form);

/// The type of the elements that it works on.
LaneType getPrecision(const InstructionForm &Form);

/// The most that a tile can do in a cycle, with the matrix unit or without.
unsigned getPeakFlops(const Architecture &Arch, LaneType Precision,
                      bool WithMatrices);

} // namespace ipu

#endif // IPU_ANALYSIS_PROFILE_ISSUE_H
