//===-- StopHold.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_STOPHOLD_H
#define LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_STOPHOLD_H

#include "Plugins/Process/Colossus/Session/ConsoleState.h"
#include <memory>

namespace lldb_private::colossus {

class StopQueue;

/// Lasts while a command runs. On the console's thread, it has the StopQueue
/// hold back the stops of running tiles.
///
/// A script may wait for a stop in any way, so it gets them as they come. Each
/// command that it runs holds them back again.
class StopHold {
public:
  enum Caller {
    /// It has read a line from the console.
    eConsole,
    /// It has read a line from a file, as any thread may.
    eFile,
    /// It will take a target's API lock, and then run a line.
    eAPI,
  };

  StopHold(Debugger &debugger, Caller caller);
  /// For the command that a line turns out to name.
  explicit StopHold(CommandObject &command);
  StopHold(const StopHold &) = delete;
  ~StopHold();

private:
  bool IsOnConsole() const { return m_outer.debugger == &m_debugger; }
  void SetHolding(bool holds);

  Debugger &m_debugger;
  ConsoleState m_outer = ConsoleState::Get();
  /// Set if this thread counts as a reader of a file.
  std::shared_ptr<StopQueue> m_counted_by;
  /// The command may leave a thread stopped inside a call.
  bool m_may_call = false;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_STOPHOLD_H
