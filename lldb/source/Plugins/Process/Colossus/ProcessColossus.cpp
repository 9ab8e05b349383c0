//===-- ProcessColossus.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The life of a tile's process: binding, resuming, stopping and ending.

#include "ProcessColossus.h"
#include "PluginSettings.h"
#include "Plugins/Process/Colossus/Session/CoreFiles.h"
#include "Plugins/Process/Colossus/Session/Session.h"
#include "Plugins/Process/Colossus/Session/StopReport.h"
#include "ProgressLine.h"
#include "RuntimeRecognizer.h"
#include "StopActions.h"
#include "ThreadColossus.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Core/PluginManager.h"
#include "lldb/Target/Target.h"
#include "lldb/Utility/State.h"
#include <csignal>

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

LLDB_PLUGIN_DEFINE(ProcessColossus)

static ProcessSP CreateInstance(TargetSP target, ListenerSP listener,
                                const FileSpec *core_file, bool can_connect) {
  if (core_file || can_connect)
    return nullptr;
  return std::make_shared<ProcessColossus>(std::move(target),
                                           std::move(listener));
}

void ProcessColossus::Initialize() {
  PluginManager::RegisterPlugin(GetPluginNameStatic(), "A tile of an IPU.",
                                CreateInstance, PluginSettings::Register);
}

void ProcessColossus::Terminate() {
  PluginManager::UnregisterPlugin(CreateInstance);
}

std::shared_ptr<ProcessColossus>
ProcessColossus::From(const ProcessSP &process) {
  if (!process || process->GetPluginName() != GetPluginNameStatic())
    return nullptr;
  return std::static_pointer_cast<ProcessColossus>(process);
}

std::shared_ptr<ProcessColossus> ProcessColossus::Of(const TargetSP &target) {
  return target ? From(target->GetProcessSP()) : nullptr;
}

std::shared_ptr<ProcessColossus>
ProcessColossus::LiveOf(const TargetSP &target) {
  std::shared_ptr<ProcessColossus> process = Of(target);
  return process && process->IsAlive() ? process : nullptr;
}

void ProcessColossus::BindToTile(Session &session, unsigned tile,
                                 bool was_running) {
  m_session = session.weak_from_this();
  m_device = session.GetConnection().ShareDevice();
  m_tile = tile;
  m_breaks.emplace(*m_device, tile);
  SetID(TileToPid(tile));
  SetShouldDetach(was_running);
  SetCanJIT(false);
  SetCanInterpretFunctionCalls(true);
  RecognizeRuntimeFrames(GetTarget());
  // A worker keeps its thread number, whenever it first runs.
  for (unsigned context = 0; context != ipu::NumContexts; ++context)
    AssignIndexIDToThread(ThreadColossus::ContextToID(context));
  m_mod_id.BumpStopID();
  SetStateQuietly(eStateStopped);
  CompleteAttach();
}

std::shared_ptr<const ipu::Unwinder> ProcessColossus::GetProgramUnwinder() {
  std::shared_ptr<Session> session = m_session.lock();
  std::shared_ptr<const ipu::Image> program =
      session ? m_device->program(m_tile) : nullptr;
  return program ? session->GetUnwinders().get(program) : nullptr;
}

FileSpec ProcessColossus::GetCoreFile() const {
  return m_device ? FileSpec(m_device->spec().Core) : FileSpec();
}

llvm::Expected<bool> ProcessColossus::SaveCore(llvm::StringRef path) {
  std::shared_ptr<Session> session = m_session.lock();
  if (!session)
    return llvm::createStringError("the device has been disconnected");
  auto go_on = [](unsigned) -> llvm::Error { return llvm::Error::success(); };
  if (llvm::Error error = SaveSession(*session, path, go_on).takeError())
    return error;
  return true;
}

void ProcessColossus::PointAt(unsigned tile) {
  m_tile = tile;
  DidMove();
}

std::shared_ptr<Session> ProcessColossus::GetControllingSession() {
  return m_hidden ? nullptr : m_session.lock();
}

llvm::Expected<ipu::TileStatus> ProcessColossus::GetTileStatus() {
  llvm::Expected<std::vector<ipu::TileStatus>> all = m_device->status(m_tile);
  if (!all)
    return all.takeError();
  return std::move(all->front());
}

void ProcessColossus::SetStateQuietly(StateType state) {
  m_private_state.SetValue(state);
  m_public_state.SetValue(state);
  m_last_broadcast_state = state;
  for (ProcessRunLock *lock : {&m_private_run_lock, &m_public_run_lock})
    StateIsRunningState(state) ? lock->SetRunning() : lock->SetStopped();
}

void ProcessColossus::SetRunningQuietly(bool running) {
  // Only the private state thread passes an interrupt on to DoHalt.
  if (running) {
    LLDB_LOG_ERROR(GetLog(LLDBLog::Process), Wake(), "{0}");
    m_was_halted = false;
  }
  SetStateQuietly(running ? eStateRunning : eStateStopped);
}

void ProcessColossus::EndQuietly(StateType state, int exit_status,
                                 llvm::StringRef description) {
  {
    std::lock_guard<std::mutex> guard(m_exit_status_mutex);
    m_exit_status = exit_status;
    m_exit_string = description;
  }
  m_mod_id.SetStopEventForLastNaturalStopID(nullptr);
  SetStateQuietly(state);
  DidExit();
}

void ProcessColossus::DidExit() {
  if (std::shared_ptr<Session> session = GetControllingSession())
    session->GetTiles().ProcessDidEnd(m_tile);
}

EventSP ProcessColossus::MakeStateEvent() {
  return std::make_shared<Event>(
      eBroadcastBitStateChanged,
      std::make_shared<ProcessEventData>(shared_from_this(), GetState()));
}

/// Whether only the debugger's own thread would see an event, and print it at
/// some later time. Printing it here keeps a session's lines in order.
bool ProcessColossus::IsShownByDebugger() {
  Debugger &debugger = GetTarget().GetDebugger();
  return debugger.IsHandlingEvents() &&
         GetPrimaryListener() == debugger.GetListener();
}

/// LLDB takes over a process's events whenever it waits for a stop.
bool ProcessColossus::IsStopAwaited() {
  return IsHijackedForEvent(eBroadcastBitStateChanged);
}

void ProcessColossus::AnnounceEnd(StateType state) {
  // The session no longer finds a process whose target is being deleted.
  if (!GetTarget().IsValid())
    return EndQuietly(state, SIGKILL, "killed");
  if (m_finalizing)
    return;
  if (!IsShownByDebugger())
    return Announce();
  bool pop_io_handler = false;
  HandleProcessStateChangedEvent(
      MakeStateEvent(), GetTarget().GetDebugger().GetAsyncOutputStream().get(),
      DoNoSelectMostRelevantFrame, pop_io_handler);
  if (pop_io_handler)
    PopProcessIOHandler();
}

void ProcessColossus::Announce() {
  EventSP event = MakeStateEvent();
  BroadcastEvent(event);
}

llvm::Error ProcessColossus::Wake() {
  if (!StartPrivateStateThread())
    return ipu::makeError("cannot start a host thread for tile {0}", m_tile);
  return llvm::Error::success();
}

void ProcessColossus::Park() {
  if (!StateIsRunningState(GetState()) &&
      !StateIsRunningState(GetPrivateState()) &&
      !CurrentThreadIsPrivateStateThread())
    StopPrivateStateThread();
}

void ProcessColossus::FlushPrivateEvents() {
  IsAlive() ? ResumePrivateStateThread() : StopPrivateStateThread();
}

void ProcessColossus::DidMove() {
  for (uint32_t i = 0; i != m_thread_list.GetSize(/*can_update=*/false); ++i) {
    ThreadSP thread = m_thread_list.GetThreadAtIndex(i, /*can_update=*/false);
    thread->DiscardThreadPlans(/*force=*/true);
    thread->ShouldResume(eStateRunning);
  }
  // Threads, frames and values are worked out again when they are next used.
  m_mod_id.BumpResumeID();
  m_mod_id.BumpStopID();
}

void ProcessColossus::Refresh() {
  DidMove();
  llvm::Expected<ipu::TileStatus> status = GetTileStatus();
  if (!status)
    EndQuietly(eStateExited, -1, llvm::toString(status.takeError()));
  else if (status->State == ipu::TileState::Exited)
    EndQuietly(eStateExited, status->ExitStatus);
}

bool ProcessColossus::ReviewStop() {
  Refresh();
  EventSP event = MakeStateEvent();
  if (!IsAlive() || !m_thread_list.ShouldStop(event.get()))
    return false;
  m_in_review = true;
  bool any_opinion;
  bool stops = static_cast<ProcessEventData *>(event->GetData())
                   ->ShouldStop(event.get(), any_opinion);
  if (std::exchange(m_in_review, false))
    return stops;
  SetStateQuietly(eStateStopped);
  return false;
}

void ProcessColossus::SelectStoppedThread() {
  if (ThreadSP selected = m_thread_list.GetSelectedThread();
      selected && selected->GetStopReason() != eStopReasonNone)
    return;
  for (ThreadSP thread : Threads()) {
    if (thread->GetStopReason() != eStopReasonNone) {
      m_thread_list.SetSelectedThreadByID(thread->GetID());
      return;
    }
  }
}

void ProcessColossus::DidStop() {
  llvm::Expected<ipu::TileStatus> status = GetTileStatus();
  if (!status)
    SetExitStatus(-1, llvm::toString(status.takeError()));
  else if (status->State == ipu::TileState::Exited)
    SetExitStatus(status->ExitStatus, "");
  else {
    if (std::shared_ptr<Session> session = m_session.lock();
        session && !m_mod_id.IsLastResumeForUserExpression())
      session->GetReasons().JudgeChipBreakpoints(m_tile, *status);
    SetPrivateState(eStateStopped);
  }
}

void ProcessColossus::DidWrite(const ipu::TileOutput &output) {
  Debugger &debugger = GetTarget().GetDebugger();
  ProgressLine::MakeWay(debugger,
                        llvm::StringRef(output.Bytes).ends_with("\n"));
  if (IsShownByDebugger())
    *(output.IsError ? debugger.GetAsyncErrorStream()
                     : debugger.GetAsyncOutputStream())
        << (output.IsError ? m_stderr_filter : m_stdout_filter)
               .filter(output.Bytes);
  else if (output.IsError)
    AppendSTDERR(output.Bytes.data(), output.Bytes.size());
  else
    AppendSTDOUT(output.Bytes.data(), output.Bytes.size());
}

Status ProcessColossus::ResumeAfterLaunch(bool synchronous, Stream *stream) {
  std::shared_ptr<Session> session = m_session.lock();
  if (!session || m_device->spec().tileCount() == 1)
    return Process::ResumeAfterLaunch(synchronous, stream);
  Debugger &debugger = session->GetDebugger();
  if (!synchronous) {
    // The session ends the run before it ends itself.
    auto report = [&debugger, &session = *session](const GroupStop &stop) {
      PrintGroupStop(session, stop, *debugger.GetAsyncOutputStream());
    };
    return Status(
        session->GetRuns().StartLaunchedRun(From(shared_from_this()), report));
  }
  llvm::Expected<GroupStop> stop =
      session->GetRuns().MakeRun(session->GetAttached())->Execute();
  if (stop && stream) {
    PrintGroupStop(*session, *stop, *stream);
    PrintSelectedProcess(debugger, *stream);
  }
  return Status(stop.takeError());
}

ipu::RunPlan ProcessColossus::MakeRunPlan() {
  ipu::RunPlan plan;
  plan.StopIfStalled = true;
  plan.IsCall = m_mod_id.IsLastResumeForUserExpression();
  // Only on a simulator is a function sure to use this project's system calls.
  plan.StopAtSystemCalls =
      PluginSettings::Get().GetStopAtSystemCalls(*m_device) &&
      !(plan.IsCall && m_device->simulation());
  plan.Spare = ipu::AllContexts;
  unsigned held = 0;
  for (ThreadSP thread : m_thread_list.Threads()) {
    unsigned bit = 1u << ThreadColossus::IDToContext(thread->GetID());
    if (thread->GetResumeState() == eStateSuspended)
      plan.Spare &= ~bit;
    if (thread->GetTemporaryResumeState() == eStateStepping) {
      plan.Step |= bit;
      if (static_cast<ThreadColossus &>(*thread).StepsOverWholeLoop())
        plan.WholeLoops |= bit;
    } else if (thread->GetTemporaryResumeState() == eStateSuspended) {
      held |= bit;
    }
  }
  // Workers that start later run too, unless some thread is being held.
  plan.Run &= ~(held | plan.Step);
  return plan;
}

Status ProcessColossus::WillResume() {
  if (m_hidden)
    return Status(g_no_hidden_calls);
  std::shared_ptr<Session> session = m_session.lock();
  if (!session)
    return Status("the device has been disconnected");
  if (!m_in_review && session->GetEvents().IsInGroup(m_tile))
    return Status(MakeRunningError(m_tile));
  if (llvm::Error error = session->GetRuns().CheckCanResume(m_tile))
    return Status(std::move(error));
  if (TargetSP selected = GetTarget().GetDebugger().GetSelectedTarget();
      selected && !CurrentThreadIsPrivateStateThread())
    session->GetTiles().SpreadBreakpointChanges(selected);
  return Status(Wake());
}

Status ProcessColossus::DoResume() {
  std::shared_ptr<Session> session = m_session.lock();
  if (!m_mod_id.IsLastResumeForUserExpression()) {
    // A breakpoint's command has resumed it. The group's run will do that.
    if (std::exchange(m_in_review, false))
      return Status();
    session->GetReasons().ClearNotes(m_tile);
  }
  UpdateConditions();
  m_was_halted = false;
  m_resumed_thread = m_thread_list.GetSelectedThread()->GetID();
  SetPrivateState(eStateRunning);
  EventThread &events = session->GetEvents();
  events.GetStops().DidResume(From(shared_from_this()));
  llvm::Error error = events.Resume(m_tile, MakeRunPlan(), IsStopAwaited());
  if (error)
    DidStop();
  // A Ctrl-C earlier in this command found nothing to stop.
  else if (GetTarget().GetDebugger().InterruptRequested() &&
           !CurrentThreadIsPrivateStateThread() && !StopActions::AreRunning())
    SendAsyncInterrupt();
  return Status(std::move(error));
}

Status ProcessColossus::DoHalt(bool &caused_stop) {
  caused_stop = m_was_halted = true;
  std::shared_ptr<Session> session = m_session.lock();
  return session ? Status(session->GetRuns().Halt(m_tile, IsStopAwaited()))
                 : Status();
}

Status ProcessColossus::DoDetach(bool keep_stopped) {
  std::shared_ptr<Session> session = GetControllingSession();
  if (!session || !IsAlive())
    return Status();
  // A debugger that is closing has no wish to see the tile run first.
  if (llvm::Error error = session->GetLoader().Detach(
          m_tile, /*resume=*/!keep_stopped && !m_finalizing))
    return Status(std::move(error));
  AnnounceEnd(eStateDetached);
  return Status();
}

Status ProcessColossus::DoDestroy() {
  std::shared_ptr<Session> session = GetControllingSession();
  if (!session || !IsAlive())
    return Status();
  // Or else `run` would drop the tile, and only then be refused.
  if (!IsLiveDebugSession() && !m_finalizing)
    return Status(m_device->spec().checkChanges());
  if (llvm::Error error = session->GetRuns().Kill(m_tile))
    return Status(std::move(error));
  AnnounceEnd(eStateExited);
  return Status();
}

void ProcessColossus::RefreshStateAfterStop() {
  m_thread_list.RefreshStateAfterStop();
}

/// Adds the session's notes, and gives a cause to a stop that has none, since
/// LLDB would resume from it.
void ProcessColossus::ExplainStop(Session &session, ipu::TileStatus &status) {
  for (auto [context, now] : llvm::enumerate(status.Contexts)) {
    ipu::StopCause note = session.GetReasons().GetNote(m_tile, context);
    // The user's own breakpoint must get its hit, and run its commands.
    BreakpointSiteSP site = m_breakpoint_site_list.FindByAddress(now.PC);
    if (note && !m_mod_id.IsLastResumeForUserExpression() &&
        !(now.Reason == ipu::StopReason::Breakpoint && site &&
          !site->IsInternal()))
      now.setCause(std::move(note));
  }

  ipu::ContextStatus &supervisor = status.Contexts[0];
  if (status.State == ipu::TileState::Waiting &&
      (!status.cause() || supervisor.Reason == ipu::StopReason::Stall))
    supervisor.setCause(ipu::CauseKind::Barrier);
  if (status.cause())
    return;
  // Stay with the selected thread if it was busy. LLDB heeds only those that
  // ran.
  auto rank = [&](const ipu::ContextStatus &c) {
    lldb::tid_t id = ThreadColossus::ContextToID(&c - status.Contexts.data());
    return std::tuple(c.Live, c.Ran, c.State != ipu::ContextState::Inactive,
                      id == m_resumed_thread);
  };
  ipu::ContextStatus &shown = *llvm::max_element(
      status.Contexts, [&](auto &a, auto &b) { return rank(a) < rank(b); });
  shown.setCause(GetPauseCause(session));
}

ipu::CauseKind ProcessColossus::GetPauseCause(Session &session) {
  if (const ipu::CoreNotes *notes = session.GetConnection().GetCoreNotes()) {
    for (const auto &[cause, tiles] : notes->Pauses)
      if (tiles.contains(m_tile))
        return cause;
    return ipu::CauseKind::Saved;
  }
  return GetStopID() == 1 ? ipu::CauseKind::Attached
         : m_was_halted   ? ipu::CauseKind::Interrupted
                          : ipu::CauseKind::StoppedWithOthers;
}

bool ProcessColossus::DoUpdateThreadList(ThreadList &old_list,
                                         ThreadList &new_list) {
  std::shared_ptr<Session> session = m_session.lock();
  if (!session)
    return false;
  // A step into an inlined call that starts here only uncovers its frame. The
  // tile has not moved, and fresh frames would hide it again.
  for (uint32_t index = 0; index != old_list.GetSize(false); ++index)
    if (old_list.GetThreadAtIndex(index, false)
            ->GetCurrentPlan()
            ->IsVirtualStep())
      return false;
  llvm::Expected<ipu::TileStatus> status = GetTileStatus();
  if (!status) {
    LLDB_LOG_ERROR(GetLog(LLDBLog::Process), status.takeError(), "{0}");
    return false;
  }
  if (!status->Held)
    return false;
  if (m_hidden)
    for (ipu::ContextStatus &context : status->Contexts)
      context.Reason = ipu::StopReason::None;
  else
    ExplainStop(*session, *status);
  for (auto [context, now] : llvm::enumerate(status->Contexts)) {
    if (!now.Live)
      continue;
    auto thread = std::static_pointer_cast<ThreadColossus>(
        old_list.FindThreadByID(ThreadColossus::ContextToID(context), false));
    bool is_new = !thread;
    if (is_new)
      thread = std::make_shared<ThreadColossus>(*this, context);
    thread->Update(now, is_new);
    new_list.AddThread(thread);
  }
  return true;
}
