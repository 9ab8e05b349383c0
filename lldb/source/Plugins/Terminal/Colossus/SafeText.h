//===-- SafeText.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_TERMINAL_COLOSSUS_SAFETEXT_H
#define LLDB_SOURCE_PLUGINS_TERMINAL_COLOSSUS_SAFETEXT_H

// A program's names, sources and output must not act on the user's terminal.

#include "lldb/lldb-forward.h"

namespace lldb_private::colossus {

/// Makes a stream for the debugger's own output or errors, which shows control
/// characters as `\x1b` and the like. Only colours pass, where they are in use.
lldb::StreamFileSP MakeConsoleStream(Debugger &debugger, lldb::FileSP file);

/// Escapes the control characters of a name from an object file. That stream
/// could not tell its colours from LLDB's, and completion bypasses it.
const char *MakeNameSafe(const char *name);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_TERMINAL_COLOSSUS_SAFETEXT_H
