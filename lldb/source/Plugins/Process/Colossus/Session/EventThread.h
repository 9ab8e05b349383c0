//===-- EventThread.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_EVENTTHREAD_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_EVENTTHREAD_H

#include "DeviceConnection.h"
#include "StopQueue.h"
#include "ipu/analysis/report/LineMerger.h"
#include "lldb/Host/HostThread.h"
#include "lldb/lldb-forward.h"
#include <atomic>
#include <condition_variable>
#include <mutex>

namespace lldb_private::colossus {

class ProcessColossus;

/// The one host thread of a device. It makes time pass while a process is
/// resumed or a detached tile runs, and hands what happens to the processes.
/// No other thread delivers a stop to a process that was resumed.
///
/// During a run of many tiles the thread that started it makes time pass, and
/// takes their stops with TakeGroupStops, so that the result is repeatable.
class EventThread {
public:
  explicit EventThread(DeviceConnection &connection)
      : m_connection(connection), m_device(connection.GetDevice()) {}
  ~EventThread() { Stop(); }

  /// The connection must have its debugger.
  llvm::Error Start();

  /// Ends the thread. Afterwards the debugger is no longer used.
  void Stop();

  StopQueue &GetStops() { return *m_stops; }

  /// Hands on the device's events now, and queues its stops.
  void Dispatch();

  /// Sends the events of \a tile to \a process, until Forget.
  void Register(unsigned tile, std::weak_ptr<ProcessColossus> process);
  void Forget(unsigned tile);

  /// Resumes a registered tile, whose process is told when it stops.
  /// \a awaited says that a thread waits for that.
  llvm::Error Resume(unsigned tile, const ipu::RunPlan &plan, bool awaited);

  /// Stops a tile that Resume started.
  llvm::Error Interrupt(unsigned tile, bool awaited);

  /// Lets tiles that nobody watches run on. They get \a cycles at once, so that
  /// what a short program does next is repeatable.
  llvm::Error Release(const ipu::TileSet &tiles, uint64_t cycles);

  /// The tiles that Resume has started, and whose processes have not been told
  /// of a stop.
  ipu::TileSet GetResumedTiles();

  /// Keeps back the stops of \a tiles for TakeGroupStops, until EndGroup.
  llvm::Error BeginGroup(const ipu::TileSet &tiles);
  ipu::TileSet TakeGroupStops();
  void EndGroup();
  bool IsInGroup(unsigned tile);

  /// Between these, even a tile that runs alone has its lines labelled, and
  /// they wait for other tiles to write the same.
  void BeginFolding() { m_folding = true; }
  void EndFolding();
  bool IsFolding() const { return m_folding; }

private:
  void Run();
  void Wake();
  void CollectEvents();
  void RecheckConditions();
  void DeliverStops(StopQueue::Turn &turn);
  void PrintLines(bool end_lines);
  lldb::StreamSP OpenStream(const ipu::LineMerger &lines);
  std::shared_ptr<ProcessColossus> FindProcess(unsigned tile);

  DeviceConnection &m_connection;
  ipu::Device &m_device;
  const std::shared_ptr<StopQueue> m_stops = std::make_shared<StopQueue>();
  HostThread m_thread;

  /// Held through a whole CollectEvents, and taken before any lock of LLDB's.
  std::mutex m_dispatch_mutex;
  ipu::LineMerger m_stdout{/*Fold=*/true};
  ipu::LineMerger m_stderr{/*Fold=*/true};
  unsigned m_epochs_with_lines = 0;
  std::atomic<bool> m_folding = false;

  /// Guards the rest. Nothing else is locked while it is held.
  std::mutex m_mutex;
  std::condition_variable m_wake;
  std::atomic<bool> m_stopping = false;
  bool m_has_work = false;
  std::map<unsigned, std::weak_ptr<ProcessColossus>> m_processes;
  ipu::TileSet m_resumed;
  ipu::TileSet m_group;
  ipu::TileSet m_group_stops;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_EVENTTHREAD_H
