//===-- AdapterRun.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// How the adapter moves tiles, and tells the editor where they have stopped.

#include "Adapter.h"
#include "Chip.h"
#include "DAP.h"
#include "JSONUtils.h"
#include "LLDBUtils.h"
#include "ipu/support/Printable.h"
#include "llvm/ADT/StringSwitch.h"
#include <future>

using namespace lldb_dap;
using namespace lldb_dap::colossus;

/// As `ipu-run` exits after a fault.
static constexpr int g_fault_exit_code = 134;
static constexpr std::chrono::milliseconds g_time_between_looks(10);

Reply Adapter::Threads() {
  if (m_terminated || m_start_command.empty())
    m_threads.clear();
  else if (!m_continuing)
    if (llvm::Error error = ListThreads().moveInto(m_threads))
      return error;
  return Object{{"threads", Array(m_threads)}};
}

bool Adapter::Supervise(llvm::function_ref<void()> command) {
  lldb::SBProcess process = g_dap.debugger.GetSelectedTarget().GetProcess();
  bool paused = false, interrupted = false;
  std::future<void> done = std::async(std::launch::async, command);
  while (done.wait_for(g_time_between_looks) != std::future_status::ready) {
    ForwardProcessOutput();
    while (std::optional<Object> request = m_inbox.Take("threads"))
      Respond(*request, Object{{"threads", Array(m_threads)}});
    while (std::optional<Object> request = m_inbox.Take("pause")) {
      Respond(*request, Object());
      paused = true;
    }
    // The chip can go on after a request, but a step cannot be taken up again.
    if (!paused && !m_inbox.Has("disconnect") && !m_inbox.Has("restart") &&
        (!m_continuing || m_inbox.IsEmpty()))
      continue;
    if (!std::exchange(interrupted, true))
      g_dap.debugger.RequestInterrupt();
    // This is for a tile that runs alone, and is lost if that has yet to start.
    if (!m_continuing)
      process.SendAsyncInterrupt();
  }
  if (interrupted)
    g_dap.debugger.CancelInterruptRequest();
  ForwardProcessOutput();
  return paused;
}

void Adapter::ReportRunning() {
  SendEvent("continued", Object{{"threadId", m_stopped_thread},
                                {"allThreadsContinued", true}});
}

/// A step leaves its thread selected, even if another has stopped the tile.
static lldb::SBThread SelectStoppedThread() {
  lldb::SBThread thread = GetSelectedThread();
  lldb::SBProcess process = thread.GetProcess();
  for (size_t i = 0; i != process.GetNumThreads(); ++i)
    if (lldb::SBThread other = process.GetThreadAtIndex(i);
        !ThreadHasStopReason(thread) && ThreadHasStopReason(other))
      thread = other;
  process.SetSelectedThread(thread);
  return thread;
}

void Adapter::ReportStop(llvm::StringRef reason) {
  m_continuing = false;
  m_frames.Clear();
  ChipState state = ChipState::Get();
  if (state.attached.empty())
    return Terminate();
  if (state.live.empty())
    return Exit(state.exit_code);
  if (unsigned tile = GetTile(g_dap.debugger.GetSelectedTarget().GetProcess());
      !state.live.contains(tile)) {
    if (state.attached.contains(tile))
      SendToConsole(llvm::formatv("Tile {0} has exited.\n", tile).str());
    llvm::consumeError(SelectTile(state.live.front()));
    m_stop = {reason, "", ""};
  } else {
    m_stop = Stop::Of(reason == "step" ? SelectStoppedThread()
                                       : GetSelectedThread());
  }

  if (m_stop.reason.empty() && (reason == "exception" || m_is_core))
    m_stop = Stop::FindHang().value_or(m_stop);
  // A pause can come before the tiles have left their last stop.
  if (m_stop.reason.empty() ||
      (reason == "pause" && m_stop.reason != "exception"))
    m_stop.reason = reason;
  if (m_stop.reason == "exception")
    if (std::optional<std::string> diagnosis =
            llvm::expectedToStdOptional(RunCommand("ipu diagnose")))
      SendToConsole(*diagnosis);

  // One event serves for all, since some editors resume any thread but the
  // first.
  m_stopped_thread = GetThreadID(GetSelectedThread());
  Object body{{"reason", m_stop.reason},
              {"threadId", m_stopped_thread},
              {"allThreadsStopped", true}};
  if (!m_stop.description.empty())
    body["description"] = m_stop.description;
  if (m_stop.reason == "exception")
    body["text"] = m_stop.description;
  if (Array hits = m_breakpoints.FindHits(m_stop); !hits.empty())
    body["hitBreakpointIds"] = std::move(hits);
  SendEvent("stopped", std::move(body));
  g_dap.RunStopCommands();
}

static llvm::Error RefuseToMove(bool is_core) {
  return llvm::createStringError(is_core ? "a core file cannot run"
                                         : "the program has ended");
}

Reply Adapter::Continue() {
  if (m_is_core || m_terminated)
    return RefuseToMove(m_is_core);
  if (ChipState state = ChipState::Get();
      !state.live.empty() && state.live == state.faulted)
    m_after_response = [this] { Exit(g_fault_exit_code); };
  else
    m_continuing = true;
  return Object{{"allThreadsContinued", true}};
}

void Adapter::RunChip() {
  m_frames.Clear();
  std::string outcome, failure;
  bool paused = Supervise([&] {
    if (Reply report = GetReport("ipu app continue")) {
      outcome = GetString(*report, "stop");
    } else {
      failure = llvm::toString(report.takeError());
      // An interrupt can also come before the command has begun.
      if (g_dap.debugger.InterruptRequested())
        outcome = "interrupted";
    }
  });
  if (outcome == "interrupted" && !paused)
    return;
  if (outcome.empty())
    SendToConsole("error: " + failure + "\n");
  ReportStop(outcome == "stopped" || outcome == "hang" ? "exception" : "pause");
}

Reply Adapter::Move(llvm::StringRef request, Object &arguments) {
  if (m_is_core || m_terminated)
    return RefuseToMove(m_is_core);
  llvm::Expected<lldb::SBThread> thread =
      FindThread(GetSigned(arguments, "threadId", 0));
  if (!thread)
    return thread.takeError();
  if (llvm::Error error = SelectThread(*thread))
    return error;
  thread->SetSelectedFrame(0);

  bool is_fine = GetString(arguments, "granularity") == "instruction";
  const char *command =
      llvm::StringSwitch<const char *>(request)
          .Case("next", is_fine ? "thread step-inst-over" : "thread step-over")
          .Case("stepIn", is_fine ? "thread step-inst" : "thread step-in")
          .Case("stepOut", "thread step-out")
          .Case("stepBack", is_fine ? "ipu reverse stepi" : "ipu reverse next")
          .Default("ipu reverse continue");
  m_continuing = false;
  m_after_response = [this, command] {
    bool paused = Supervise([&] {
      if (llvm::Error error = RunCommand(command).takeError())
        SendToConsole("error: " + llvm::toString(std::move(error)) + "\n");
    });
    ReportStop(paused ? "pause" : "step");
  };
  return Object();
}

Reply Adapter::Pause() {
  if (m_continuing)
    m_after_response = [this] { ReportStop("pause"); };
  return Object();
}

Reply Adapter::ExceptionInfo(Object &arguments) {
  int64_t id = GetSigned(arguments, "threadId", m_stopped_thread);
  llvm::Expected<lldb::SBThread> thread = FindThread(id);
  if (!thread)
    return thread.takeError();
  return (id == m_stopped_thread ? m_stop : Stop::Of(*thread))
      .ToExceptionInfo();
}

Reply Adapter::Evaluate(Object &arguments) {
  llvm::Expected<lldb::SBFrame> frame = m_frames.Enter(arguments);
  if (!frame)
    return frame.takeError();
  std::string text = GetString(arguments, "expression").str();
  if (GetString(arguments, "context") == "repl" &&
      g_dap.DetectExpressionContext(*frame, text) == ExpressionContext::Command)
    return RunInConsole(text);
  return m_frames.Evaluate(arguments);
}

/// Whether \p command, or what it is short for, is one that sets tiles running.
static bool MovesTiles(const std::string &command) {
  lldb::SBCommandReturnObject result;
  g_dap.debugger.GetCommandInterpreter().ResolveCommand(command.c_str(),
                                                        result);
  llvm::StringRef resolved = result.GetOutput();
  return llvm::any_of(
      std::initializer_list<llvm::StringRef>{
          "ipu app ", "ipu reverse ", "process continue", "process launch",
          "thread continue", "thread step-", "thread until"},
      [&](llvm::StringRef start) { return resolved.starts_with(start); });
}

/// Differs after a command has changed what the editor should show.
static auto GetView() {
  lldb::SBProcess process = g_dap.debugger.GetSelectedTarget().GetProcess();
  lldb::SBThread thread = process.GetSelectedThread();
  ChipState state = ChipState::Get();
  return std::tuple(process.GetUniqueID(), process.GetStopID(),
                    thread.GetIndexID(), thread.GetFrameAtIndex(0).GetPC(),
                    state.attached, state.live);
}

Reply Adapter::RunInConsole(const std::string &command) {
  bool is_followed = !m_start_command.empty() && !m_terminated;
  bool moves = is_followed && MovesTiles(command);
  bool was_continuing = std::exchange(m_continuing, false);
  auto before = GetView();
  // This gives the editor its button to pause with.
  if (moves && !was_continuing)
    ReportRunning();
  lldb::SBCommandReturnObject result;
  bool paused = Supervise([&] {
    g_dap.debugger.GetCommandInterpreter().HandleCommand(command.c_str(),
                                                         result);
  });
  g_dap.debugger.SetAsync(false);

  if (is_followed && (moves || paused || GetView() != before)) {
    m_after_response = [this, moves, paused] {
      if (!moves)
        ReportRunning();
      // Any other command stays on the tile that it has selected.
      bool hangs = moves && !paused && Stop::FindHang();
      ReportStop(hangs ? "exception" : paused || !moves ? "pause" : "step");
    };
  } else {
    m_continuing = was_continuing;
  }
  std::string text =
      (llvm::StringRef(result.GetOutput()) + llvm::StringRef(result.GetError()))
          .str();
  return Object{{"result", ipu::printableLines(text)},
                {"variablesReference", 0}};
}
