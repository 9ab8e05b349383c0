//===-- InnerNames.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// LLDB knows the locals and the fields of `this`, and takes any other name for
// a global. These give it what C++ would: a local enumerator, a static member
// or a template's parameter, say.

#ifndef LLDB_SOURCE_PLUGINS_LANGUAGE_COLOSSUS_INNERNAMES_H
#define LLDB_SOURCE_PLUGINS_LANGUAGE_COLOSSUS_INNERNAMES_H

#include "lldb/Symbol/CompilerType.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace lldb_private::colossus {

/// Renames each name in the expression \p text that LLDB might get wrong.
llvm::Error RenameInnerNames(std::string &text, StackFrame &frame);

/// The value of one of those new names, and null for any other \p name.
lldb::ValueObjectSP FindRenamedValue(llvm::StringRef name, StackFrame &frame);

/// The type that \p name means, if it is one of those new names, or if LLDB's
/// own search might give another.
CompilerType FindNamedType(llvm::StringRef name, StackFrame &frame);

/// Whether the name of the local \p variable means something else here.
bool IsHidden(Variable &variable, StackFrame &frame);

/// Whether \p name may mean something that is neither a field nor a global.
bool IsInnerName(llvm::StringRef name, StackFrame &frame);

struct NamedValue {
  /// Null if the name is no variable or constant that is known.
  lldb::ValueObjectSP value;
  /// Whether LLDB's own search for a variable might give another, or none.
  bool is_supplied = false;
};

llvm::Expected<NamedValue> FindNamedValue(llvm::StringRef name,
                                          StackFrame &frame);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_LANGUAGE_COLOSSUS_INNERNAMES_H
