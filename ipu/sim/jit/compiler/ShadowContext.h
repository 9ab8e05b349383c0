//===-- ShadowContext.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_JIT_COMPILER_SHADOWCONTEXT_H
#define IPU_SIM_JIT_COMPILER_SHADOWCONTEXT_H

#include "llvm/IR/IRBuilder.h"

namespace ipu::sim::jit {

/// A local copy of the registers of a Context, which SROA turns into values.
/// Instructions use the copy, and the Context changes only at commit().
class ShadowContext {
public:
  /// Makes the copy where \p Builder is, which is the start of the function.
  ShadowContext(llvm::IRBuilderBase &Builder, llvm::Value *Context);

  /// Gives \p Emit a stand-in for the Context, and redirects what it does to
  /// the registers. Returns whether it writes to the rest.
  bool redirect(llvm::function_ref<void(llvm::Value *)> Emit);
  /// Stores what has been written since the last time.
  void commit();
  /// Until flush(), a commit only saves the values, and the Context is stale.
  void defer() { IsDeferring = true; }
  /// Stores the values of the latest commit at the start of each of \p Blocks.
  void flush(llvm::ArrayRef<llvm::BasicBlock *> Blocks);
  /// Something else has changed the Context.
  void refill();

  /// False if an instruction has picked a register as it runs.
  bool isSound() const { return IsSound; }

private:
  struct Piece {
    uint64_t Offset, Size;
    /// Null for plain bytes.
    llvm::Type *Type;
  };

  void noteWrite(Piece New);
  void store(llvm::ArrayRef<Piece> Pieces, llvm::AllocaInst *Source);
  llvm::Value *getField(llvm::Value *Base, uint64_t Offset);

  llvm::IRBuilderBase &Builder;
  llvm::Value *Real;
  llvm::AllocaInst *Copy, *Saved;
  llvm::SmallVector<Piece> Written;
  bool IsSound = true, IsDeferring = false;
};

} // namespace ipu::sim::jit

#endif // IPU_SIM_JIT_COMPILER_SHADOWCONTEXT_H
