//===-- Standstill.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Standstill.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Utility/State.h"

using namespace lldb_private;
using namespace lldb_private::colossus;

static constexpr std::chrono::seconds g_longest_closure(2);
/// A breakpoint's command may need a lock that the console holds.
static constexpr std::chrono::seconds g_longest_wait(5);

static thread_local bool g_is_console = false;

void Gate::lock() {
  std::unique_lock<std::mutex> lock(m_mutex);
  while (Clock::now() < m_closed_until)
    m_changed.wait_until(lock, Clock::time_point(m_closed_until));
  m_locked = true;
}

void Gate::unlock() {
  std::lock_guard<std::mutex> guard(m_mutex);
  m_locked = false;
  m_changed.notify_all();
}

void Gate::Close() {
  std::unique_lock<std::mutex> lock(m_mutex);
  m_closed_until = Clock::now() + g_longest_wait;
  m_changed.wait_for(lock, g_longest_wait, [&] { return !m_locked; });
  m_closed_until = Clock::now() + g_longest_closure;
  m_changed.notify_all();
}

void Gate::Open() {
  std::lock_guard<std::mutex> guard(m_mutex);
  m_closed_until = {};
  m_changed.notify_all();
}

void Standstill::MarkConsoleThread() { g_is_console = true; }
bool Standstill::IsConsoleThread() { return g_is_console; }

void Standstill::DidResume(std::shared_ptr<ProcessColossus> process) {
  std::lock_guard<std::mutex> guard(m_mutex);
  m_resumed.insert(process);
  ++m_resumes;
}

/// Events are handled in order, so the last is taken when the rest are done.
void Standstill::FlushDebuggerEvents() {
  auto receipt = std::make_shared<EventDataReceipt>();
  auto event = std::make_shared<Event>(0, receipt);
  m_debugger.GetListener()->AddEvent(event);
  receipt->WaitForEventReceived(g_longest_wait);
}

void Standstill::Reach() {
  if (!g_is_console || !m_debugger.IsHandlingEvents())
    return;
  // That run may call a tile's function, for which it needs the event thread.
  run_gate.Close();
  while (true) {
    event_gate.Close();
    std::unique_lock<std::mutex> lock(m_mutex);
    auto resumed = m_resumed;
    unsigned resumes = m_resumes;
    lock.unlock();
    if (resumed.empty())
      return;

    std::vector<std::weak_ptr<ProcessColossus>> stopped;
    for (auto &weak : resumed)
      if (auto process = weak.lock())
        process->FlushPrivateEvents();
    FlushDebuggerEvents();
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

void Standstill::End() {
  run_gate.Open();
  event_gate.Open();
}
