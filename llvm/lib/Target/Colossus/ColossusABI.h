//===-- ColossusABI.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSABI_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSABI_H

// Parts of the ABI that the code generator, Clang and the linker share.

#include "llvm/IR/Function.h"

namespace llvm::ColossusABI {

/// A vertex entry is started by `run` and ends with `exit`. Graphcore's number
/// for the convention has since gone to AArch64, so it borrows another.
inline constexpr CallingConv::ID VertexConvention = CallingConv::PreserveAll;

inline bool isVertex(const Function &F) {
  return F.getCallingConv() == VertexConvention;
}

/// Has a function check for room before it lowers the stack pointer.
inline constexpr StringLiteral StackCheckAttribute = "colossus-stack-check";

inline bool checksStack(const Function &F) {
  return F.hasFnAttribute(StackCheckAttribute);
}

/// Code without auxiliary registers passes floats as integers, so it reaches a
/// function that usesAuxRegisters by this prefix and the function's name.
inline constexpr StringLiteral SupervisorPrefix = "__supervisor_";

/// Whether a worker keeps such a scalar or vector in the auxiliary file.
inline bool isAuxType(const Type *Ty) {
  return Ty->getScalarType()->isFloatTy() || Ty->getScalarType()->isHalfTy();
}

/// Whether a worker passes an argument or the result in the auxiliary file.
bool usesAuxRegisters(const FunctionType &Signature);

/// Each record here is a function's address and a word of ModeFlags. The linker
/// checks direct calls against it.
inline constexpr StringLiteral ModesSection = ".colossus.modes";

enum ModeFlags : unsigned {
  RunsOnWorker = 1,
  RunsOnSupervisor = 2,
  HasFloatSignature = 4,
};

} // namespace llvm::ColossusABI

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSABI_H
