//===-- ColossusBuiltins.h --------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSBUILTINS_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSBUILTINS_H

// LLVM's table of intrinsics cannot be extended, so in IR a builtin is a call
// of a declaration with the builtin's own name. The call lasts until
// instruction selection.

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace llvm {

class CallInst;
class ColossusSubtarget;
class Function;
class FunctionType;
class Instruction;
class LLVMContext;
class Module;

struct ColossusBuiltin {
  enum Kind {
#define COLOSSUS_BUILTIN(Name, ...) Name,
#include "ColossusBuiltins.def"
  };
  enum ModeKind { Any, Worker, Supervisor };
  enum EffectKind {
    Pure,
    /// Uses the accumulators or the random generator.
    Hidden,
    /// Uses a control register, so no access to memory may pass it.
    Barrier,
  };
  static constexpr unsigned None = 0;

  Kind ID;
  StringLiteral Name;
  StringLiteral Signature;
  ModeKind Mode;
  EffectKind Effect;
  unsigned Opcode;

  static const ColossusBuiltin &fromKind(Kind ID);
  /// The builtin that F stands for or that I calls, or null.
  static const ColossusBuiltin *find(const Function &F);
  static const ColossusBuiltin *find(const Instruction &I);
  /// Whether I is a call, and not of a builtin or an intrinsic.
  static bool isOrdinaryCall(const Instruction &I);

  bool isAllowedIn(const ColossusSubtarget &ST) const;
  /// The first CPU that has the instruction, or nothing if ST has it.
  StringRef getMissingCPU(const ColossusSubtarget &ST) const;
  /// An upper control register is named by its index, from 256, or by the low
  /// byte of that.
  bool isUpperRegisterAccess() const {
    return ID == uget || ID == uput || ID == ugetf || ID == uputf;
  }
  /// The greatest value of the last argument, if that has to be a constant.
  std::optional<unsigned> getConstantLimit() const;
  FunctionType *getType(LLVMContext &Context) const;
  /// Declares the builtin in M, with attributes that say what it does.
  Function *declare(Module &M) const;
  /// Tells the loop vectorizer of any wider form of Call, to this builtin.
  void addVectorForms(CallInst &Call) const;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSBUILTINS_H
