//===-- SourceHooks.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_CORE_SOURCEHOOKS_H
#define LLDB_CORE_SOURCEHOOKS_H

#include "lldb/Symbol/CompilerType.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace lldb_private {

/// As Hooks, for the rules of the source language that plain DWARF does not
/// give LLDB the facts to follow.
class SourceHooks {
public:
  /// Called as plugins are initialized, which is before any debugger exists.
  static void Register(SourceHooks &hooks) { g_hooks = &hooks; }
  static SourceHooks &Get() { return *g_hooks; }

  /// Whether the name of the local \p variable means something else here.
  virtual bool IsHidden(Variable &variable, StackFrame &frame) = 0;
  /// The type that \p name means, if LLDB's own search might give another.
  virtual CompilerType FindType(llvm::StringRef name, StackFrame &frame) = 0;
  /// Reports to Clang whatever in an \p expression cannot be given a value.
  virtual void CheckExpression(clang::FunctionDecl &expression) = 0;

protected:
  ~SourceHooks() = default;

private:
  static inline SourceHooks *g_hooks = nullptr;
};

} // namespace lldb_private

#endif // LLDB_CORE_SOURCEHOOKS_H
