//===-- ColossusModes.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Execution modes in LLVM IR, for functions that must exist in more than one.

#ifndef CLANG_LIB_CODEGEN_TARGETS_COLOSSUSMODES_H
#define CLANG_LIB_CODEGEN_TARGETS_COLOSSUSMODES_H

#include "llvm/IR/Function.h"

namespace clang::CodeGen::colossus {

void setMode(llvm::Function &F, llvm::StringRef Mode);

/// Marks a function whose mode is an accident of the file that includes it.
void markAnyMode(llvm::Function &F);

/// Gives each mode its own copy of the marked functions, where sharing one
/// would be wrong. \p Settled hears of each mode in which one is built.
void specializeByMode(
    llvm::Module &M,
    llvm::function_ref<void(llvm::StringRef Name, llvm::StringRef Mode)>
        Settled);

/// Marks the calls that pass floats through a pointer, which may cross modes.
void markPointerCalls(llvm::Module &M);

/// Builds each function that takes or returns a float twice: under its own name
/// for workers, and as __supervisor_NAME for the other modes. Data is shared.
void createTwins(llvm::Module &M);

} // namespace clang::CodeGen::colossus

#endif // CLANG_LIB_CODEGEN_TARGETS_COLOSSUSMODES_H
