//===-- StopQueue.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "StopQueue.h"
#include "ConsoleState.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "Plugins/Process/Colossus/StopActions.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Utility/State.h"

using namespace lldb_private;
using namespace lldb_private::colossus;

void StopQueue::FollowConsole(Debugger &debugger) {
  const ConsoleState &console = ConsoleState::Get();
  if (console.debugger != &debugger)
    return;
  std::lock_guard<std::mutex> guard(m_mutex);
  if (!std::exchange(m_held, console.holds_stops) || m_held)
    return;
  // These turns begin now, or a stream of commands would starve them.
  m_turns += std::exchange(m_waiting_turns, 0);
  ++m_releases;
  m_changed.notify_all();
}

bool StopQueue::Wait(std::unique_lock<std::mutex> &lock,
                     llvm::function_ref<bool()> done) {
  m_changed.wait(lock, [&] {
    return done() || (m_file_readers && ConsoleState::Get().reads_file);
  });
  return done();
}

/// An event that says when the debugger's thread has come to it.
class StopQueue::Receipt : public EventData {
public:
  explicit Receipt(std::shared_ptr<StopQueue> queue)
      : m_queue(std::move(queue)) {}

  llvm::StringRef GetFlavor() const override { return "StopQueue::Receipt"; }

  /// The queue's mutex guards this.
  bool received = false;

private:
  void DoOnRemoval(Event *) override {
    std::lock_guard<std::mutex> guard(m_queue->m_mutex);
    received = true;
    m_queue->m_changed.notify_all();
  }

  const std::shared_ptr<StopQueue> m_queue;
};

/// Events are handled in order, so the last is taken when the rest are done.
void StopQueue::FlushDebuggerEvents(Debugger &debugger) {
  auto receipt = std::make_shared<Receipt>(shared_from_this());
  auto event = std::make_shared<Event>(0, receipt);
  debugger.GetListener()->AddEvent(event);
  std::unique_lock<std::mutex> lock(m_mutex);
  Wait(lock, [&] { return receipt->received; });
}

void StopQueue::WaitUntilHandled() {
  const ConsoleState &console = ConsoleState::Get();
  if (!console.holds_stops || console.has_api_lock ||
      StopActions::AreRunning() || !console.debugger->IsHandlingEvents())
    return;
  std::unique_lock<std::mutex> lock(m_mutex);
  // A condition may resume a process, but that cannot stop again meanwhile.
  while (m_held && Wait(lock, [&] { return !m_turns; }) && !m_resumed.empty()) {
    auto resumed = m_resumed;
    uint64_t resumes = m_resumes;
    lock.unlock();

    for (auto &weak : resumed)
      if (auto process = weak.lock())
        process->FlushPrivateEvents();
    FlushDebuggerEvents(*console.debugger);
    std::vector<std::weak_ptr<ProcessColossus>> stopped;
    for (auto &weak : resumed)
      if (auto process = weak.lock();
          !process || !StateIsRunningState(process->GetState()))
        stopped.push_back(weak);

    lock.lock();
    if (resumes == m_resumes) {
      for (auto &weak : stopped)
        m_resumed.erase(weak);
      return;
    }
  }
}

void StopQueue::DidResume(std::shared_ptr<ProcessColossus> process) {
  std::lock_guard<std::mutex> guard(m_mutex);
  m_resumed.insert(process);
  ++m_resumes;
}

void StopQueue::Await(unsigned tile) {
  std::lock_guard<std::mutex> guard(m_mutex);
  m_awaited.insert(tile);
  m_changed.notify_all();
}

void StopQueue::SetRunAwaited(bool awaited) {
  std::lock_guard<std::mutex> guard(m_mutex);
  m_run_awaited = awaited;
  m_changed.notify_all();
}

void StopQueue::CountFileReaders(int change) {
  std::lock_guard<std::mutex> guard(m_mutex);
  m_file_readers += change;
  m_changed.notify_all();
}

void StopQueue::Push(const ipu::TileSet &stopped) {
  std::lock_guard<std::mutex> guard(m_mutex);
  for (unsigned tile : stopped)
    if (!llvm::is_contained(m_stops, tile))
      m_stops.push_back(tile);
}

bool StopQueue::IsEmpty() {
  std::lock_guard<std::mutex> guard(m_mutex);
  return m_stops.empty();
}

void StopQueue::Forget(unsigned tile) {
  std::lock_guard<std::mutex> guard(m_mutex);
  llvm::erase(m_stops, tile);
  m_awaited.erase(tile);
}

void StopQueue::Shutdown() {
  std::lock_guard<std::mutex> guard(m_mutex);
  m_shut_down = true;
  m_changed.notify_all();
}

void StopQueue::Turn::Begin() {
  StopQueue &queue = m_queue;
  std::unique_lock<std::mutex> lock(queue.m_mutex);
  uint64_t releases = queue.m_releases;
  ++queue.m_waiting_turns;
  queue.m_changed.wait(lock, [&] {
    return !queue.m_held || queue.m_shut_down || releases != queue.m_releases ||
           (m_worker == eLaunchedRun ? queue.m_run_awaited
                                     : !queue.m_awaited.empty());
  });
  // The end of a command has counted this turn already.
  bool counted = releases != queue.m_releases;
  m_in_command = queue.m_held && !counted;
  if (!counted) {
    --queue.m_waiting_turns;
    ++queue.m_turns;
  }
}

void StopQueue::Turn::End() {
  std::lock_guard<std::mutex> guard(m_queue.m_mutex);
  --m_queue.m_turns;
  m_queue.m_changed.notify_all();
}

void StopQueue::Turn::Yield() {
  End();
  Begin();
}

std::vector<unsigned> StopQueue::Turn::TakeStops() {
  std::lock_guard<std::mutex> guard(m_queue.m_mutex);
  std::vector<unsigned> taken;
  for (unsigned tile : std::exchange(m_queue.m_stops, {})) {
    bool may_go = !m_in_command || m_queue.m_awaited.contains(tile);
    (may_go ? taken : m_queue.m_stops).push_back(tile);
    m_queue.m_awaited.erase(tile);
  }
  return taken;
}
