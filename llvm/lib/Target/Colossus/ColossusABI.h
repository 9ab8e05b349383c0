//===-- ColossusABI.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSABI_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSABI_H

// Parts of the ABI that several stages of the code generator share.

#include "llvm/IR/Function.h"

namespace llvm::ColossusABI {

/// A vertex entry is started by `run` and ends with `exit`. Graphcore's number
/// for the convention has since gone to AArch64, so it borrows another.
inline constexpr CallingConv::ID VertexConvention = CallingConv::PreserveAll;

inline bool isVertex(const Function &F) {
  return F.getCallingConv() == VertexConvention;
}

/// Whether the function checks for room before it lowers the stack pointer.
inline bool checksStack(const Function &F) {
  return F.hasFnAttribute("colossus-stack-check");
}

/// Code without auxiliary registers passes floats as integers, so it reaches a
/// function that usesAuxRegisters by this prefix and the function's name.
inline constexpr StringLiteral SupervisorPrefix = "__supervisor_";

/// Whether a worker passes an argument or the result in the auxiliary file.
bool usesAuxRegisters(const FunctionType &Signature);

/// A record of .colossus.modes is a function's address and a word of these
/// flags. The linker checks direct calls against it.
enum ModeFlags : unsigned {
  RunsOnWorker = 1,
  RunsOnSupervisor = 2,
  HasFloatSignature = 4,
};

} // namespace llvm::ColossusABI

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSABI_H
