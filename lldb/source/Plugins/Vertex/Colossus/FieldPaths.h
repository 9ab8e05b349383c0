//===-- FieldPaths.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_VERTEX_COLOSSUS_FIELDPATHS_H
#define LLDB_SOURCE_PLUGINS_VERTEX_COLOSSUS_FIELDPATHS_H

// Follows paths such as `rows[2][5]` and `in.size()` through a vertex's fields.
// Their operators are inlined, so there is nothing on the tile to call.

#include "lldb/lldb-forward.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace lldb_private::colossus {

/// Replaces each such path in the expression \p text with what it stands for at
/// this moment, in plain C. Returns whether there was one.
llvm::Expected<bool> ExpandFieldPaths(std::string &text, StackFrame *frame);

/// The value of a variable's \p path. Null if it has nothing to do with a
/// vertex, or else with \p error set.
lldb::ValueObjectSP FindFieldPath(llvm::StringRef path, StackFrame &frame,
                                  Status &error);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_VERTEX_COLOSSUS_FIELDPATHS_H
