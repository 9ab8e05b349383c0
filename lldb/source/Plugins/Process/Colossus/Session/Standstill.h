//===-- Standstill.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_STANDSTILL_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_STANDSTILL_H

#include "lldb/lldb-forward.h"
#include <condition_variable>
#include <mutex>
#include <set>

namespace lldb_private::colossus {

class ProcessColossus;

/// Lets the console keep a background thread out of LLDB's data for a while.
/// That thread locks it around its work.
class Gate {
public:
  void lock();
  void unlock();

  /// Waits for the thread to unlock it, and keeps it out until Open. A script
  /// may be waiting for that thread, so it soon opens by itself.
  void Close();
  void Open();

private:
  using Clock = std::chrono::steady_clock;

  std::mutex m_mutex;
  std::condition_variable m_changed;
  Clock::time_point m_closed_until;
  bool m_locked = false;
};

/// The prompt stays while tiles run, but LLDB is not made for commands that
/// overlap with a stop: that passes through two more threads, and a condition
/// may resume from it. So a command starts at a standstill, where each process
/// is plainly running or plainly stopped, and no news of a tile arrives until
/// the command ends or asks for some.
class Standstill {
public:
  explicit Standstill(Debugger &debugger) : m_debugger(debugger) {}

  /// Says that this thread runs the console's commands. On others, Reach does
  /// nothing, since they are the ones that it waits for.
  static void MarkConsoleThread();
  static bool IsConsoleThread();

  void Reach();
  void End();

  /// Notes that events of \p process are on their way.
  void DidResume(std::shared_ptr<ProcessColossus> process);

  /// For the thread of a launched run, and for the event thread.
  Gate run_gate, event_gate;

private:
  void FlushDebuggerEvents();

  Debugger &m_debugger;
  std::mutex m_mutex;
  std::set<std::weak_ptr<ProcessColossus>, std::owner_less<>> m_resumed;
  unsigned m_resumes = 0;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_STANDSTILL_H
