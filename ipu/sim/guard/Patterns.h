//===-- Patterns.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_GUARD_PATTERNS_H
#define IPU_SIM_GUARD_PATTERNS_H

// Recognises what an instruction is for, from those around it. Only the code of
// the image is read, so that assembly and stripped programs are covered, and a
// debugger's traps make no difference.

#include "ipu/arch/Instructions.h"
#include "ipu/image/Image.h"
#include "llvm/ADT/SmallVector.h"

namespace ipu::sim {

/// Nothing if \p PC is outside the image's bytes, or holds no instruction.
std::optional<Instruction> decodeAt(const Image &Program, uint32_t PC);

/// Whether the instruction at \p PC lowers $sp to make room on a stack, as
/// opposed to changing stacks or using $m11 for something else.
bool growsStack(const Image &Program, uint32_t PC);

/// A load whose word is stored again with only a part of it changed.
struct Merge {
  uint32_t Load;
  /// The bits of the stored value that are only put back.
  uint32_t Kept;
  /// In one of the runtime's routines, the bits that are meant instead. They
  /// are shifted left by $m4.
  uint32_t Field = 0;
};

/// No merge has its load further than this before its end.
constexpr uint32_t MergeReach = 4 * 24;

/// The merges that end at \p PC, in a store or a call of a store routine.
llvm::SmallVector<Merge, 2> findMerges(const Image &Program, uint32_t PC);

/// Whether the instruction at \p PC is the branch of a call through a pointer.
bool callsPointer(const Image &Program, uint32_t PC);

} // namespace ipu::sim

#endif // IPU_SIM_GUARD_PATTERNS_H
