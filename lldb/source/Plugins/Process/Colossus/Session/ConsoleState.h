//===-- ConsoleState.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_CONSOLESTATE_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_CONSOLESTATE_H

#include "lldb/lldb-forward.h"

namespace lldb_private::colossus {

/// What the thread that reads the console is doing. StopHold keeps it.
struct ConsoleState {
  /// The state of the calling thread.
  static ConsoleState &Get() {
    static thread_local ConsoleState g_state;
    return g_state;
  }

  /// Whose console the thread reads. It is null on any other thread.
  Debugger *debugger = nullptr;
  bool holds_stops = false;
  /// A command that is not a script is running, so nothing inside it may let
  /// stops through.
  bool in_command = false;
  /// The thread may hold a target's API lock, which handling a stop can need.
  bool has_api_lock = false;
  /// It holds LLDB's lock for reading a file of commands.
  bool reads_file = false;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_CONSOLESTATE_H
