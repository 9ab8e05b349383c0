//===-- Snippets.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_JIT_COMPILER_SNIPPETS_H
#define IPU_SIM_JIT_COMPILER_SNIPPETS_H

// The names of the snippets: the functions of bitcode that translations are
// made of. A number follows the first two. Each takes a Tile and a Context
// first.

#include "llvm/ADT/StringRef.h"

namespace ipu::sim::jit::snippets {

/// isa/Define.h has one for each Opcode, unless it is better left a call.
constexpr llvm::StringLiteral Instruction = "ipu.instruction.";
// Snippets.cpp has these.
constexpr llvm::StringLiteral Guard = "ipu.guard.";
constexpr llvm::StringLiteral CommitBundle = "ipu.commit-bundle";
constexpr llvm::StringLiteral CountJump = "ipu.count-jump";
constexpr llvm::StringLiteral EndTurn = "ipu.end-turn";
constexpr llvm::StringLiteral FindFrame = "ipu.find-frame";
constexpr llvm::StringLiteral Finish = "ipu.finish";
constexpr llvm::StringLiteral KeepsRounding = "ipu.keeps-rounding";
/// Has no definition: a call stands for a jump out of the region.
constexpr llvm::StringLiteral Leave = "ipu.leave";

} // namespace ipu::sim::jit::snippets

#endif // IPU_SIM_JIT_COMPILER_SNIPPETS_H
