//===-- CommandScope.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_COMMANDSCOPE_H
#define LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_COMMANDSCOPE_H

#include "StopHold.h"

namespace lldb_private::colossus {

/// Lasts while a line of input is carried out, and holds back stops.
/// What the line does to a common breakpoint is done on every tile.
class CommandScope {
public:
  /// \p is_console is false for a line from a file, which any thread may read.
  CommandScope(Debugger &debugger, bool is_console);
  ~CommandScope();

private:
  Debugger &m_debugger;
  StopHold m_hold;
};

/// Stops the run that a launch has started, whichever of its tiles \p process
/// is. Any thread may call this.
void InterruptLaunchedRun(const lldb::ProcessSP &process);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_COMMANDSCOPE_H
