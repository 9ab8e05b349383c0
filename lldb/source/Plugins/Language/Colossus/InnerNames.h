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

#include "lldb/lldb-forward.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace lldb_private::colossus {

/// Renames each name in the expression \p text that LLDB might get wrong.
llvm::Error RenameInnerNames(std::string &text, StackFrame &frame);

/// The value of one of those new names, and null for any other \p name.
lldb::ValueObjectSP FindRenamedValue(llvm::StringRef name, StackFrame &frame);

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
