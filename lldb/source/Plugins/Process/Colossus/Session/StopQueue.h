//===-- StopQueue.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_STOPQUEUE_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_STOPQUEUE_H

#include "ipu/access/TileSet.h"
#include "lldb/lldb-forward.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <condition_variable>
#include <mutex>
#include <set>

namespace lldb_private::colossus {

class ProcessColossus;

/// Decides when the stops of tiles reach LLDB.
///
/// The prompt stays while tiles run, but LLDB is not made for a command that
/// overlaps with a stop. A stop passes through two more threads, and a
/// breakpoint's condition may resume from it. So a command first waits until
/// LLDB has handled the stops that it has. New ones are queued, in order, until
/// the command ends. Only a stop that some thread waits for overtakes them.
class StopQueue : public std::enable_shared_from_this<StopQueue> {
public:
  /// \name For the console
  /// \{

  /// Starts or stops holding, as the state of this thread asks.
  void FollowConsole(Debugger &debugger);

  /// Returns when each process is plainly running or plainly stopped. It does
  /// nothing unless this thread holds stops, and can wait without a deadlock.
  void WaitUntilHandled();

  /// \}
  /// \name For any thread
  /// \{

  /// Notes that events of \p process are on their way through LLDB.
  void DidResume(std::shared_ptr<ProcessColossus> process);

  /// Lets the next stop of \p tile through, since a thread waits for it.
  void Await(unsigned tile);
  /// The same for the end of the run that a launch has started.
  void SetRunAwaited(bool awaited);

  /// Counts the threads that handle a stop by reading a file of commands. They
  /// cannot while the console reads one, so it must not wait for them.
  void CountFileReaders(int change);

  void Push(const ipu::TileSet &stopped);
  bool IsEmpty();
  void Forget(unsigned tile);

  /// Holds nothing from now on, so that the threads can end.
  void Shutdown();

  /// \}

  /// The background threads that touch LLDB's data.
  enum Worker { eEventThread, eLaunchedRun };

  /// Lasts while one of them does. It begins when the console allows.
  class Turn {
  public:
    Turn(StopQueue &queue, Worker worker) : m_queue(queue), m_worker(worker) {
      Begin();
    }
    Turn(const Turn &) = delete;
    ~Turn() { End(); }

    /// Lets a command run that is waiting to.
    void Yield();

    /// Takes the stops that may be delivered now, oldest first.
    std::vector<unsigned> TakeStops();

  private:
    void Begin();
    void End();

    StopQueue &m_queue;
    const Worker m_worker;
    /// It began during a command, for the sake of a stop that is awaited.
    bool m_in_command = false;
  };

private:
  class Receipt;

  void FlushDebuggerEvents(Debugger &debugger);
  /// Waits for \p done, unless that would be a deadlock.
  bool Wait(std::unique_lock<std::mutex> &lock,
            llvm::function_ref<bool()> done);

  /// Guards the rest. Nothing else is locked while it is held.
  std::mutex m_mutex;
  std::condition_variable m_changed;
  bool m_held = false;
  bool m_shut_down = false;
  std::vector<unsigned> m_stops;
  ipu::TileSet m_awaited;
  bool m_run_awaited = false;
  /// The turns that have begun, and those that wait for the command to end.
  unsigned m_turns = 0, m_waiting_turns = 0;
  uint64_t m_releases = 0;
  int m_file_readers = 0;
  std::set<std::weak_ptr<ProcessColossus>, std::owner_less<>> m_resumed;
  uint64_t m_resumes = 0;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_STOPQUEUE_H
