//===-- LibraryPrototypes.h -------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_LIBRARYPROTOTYPES_H
#define LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_LIBRARYPROTOTYPES_H

#include "lldb/lldb-private.h"
#include <string>

namespace lldb_private::colossus {

/// The C library has no debug information. This casts each of its functions
/// that \p text calls to its real type, if that is variadic or has a floating
/// part, so that Clang converts the arguments and the result.
void AddLibraryPrototypes(std::string &text, StackFrame &frame);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_LIBRARYPROTOTYPES_H
