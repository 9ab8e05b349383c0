//===-- ReplayDriver.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/simulated/ReplayDriver.h"
#include "ipu/arch/Registers.h"
#include "ipu/sim/check/Checks.h"
#include "ipu/sim/history/DeviceHistory.h"

using namespace ipu;
using namespace llvm;

/// Unlike the examiner, it serves nothing, and reports only faults.
void ReplayDriver::reexamine() {
  for (unsigned C = 0; C != NumContexts; ++C) {
    TrackedContext &X = State.Contexts[C];
    X.State = Link.Debug.state(C);
    X.Live = C == SupervisorContext || X.State != ContextState::Inactive;
    X.Examined = isExcepted(X.State);
    Exceptions.readLoop(C);
    if (!X.Live) {
      X.end();
      continue;
    }
    X.PC = Link.Debug.readControl(C, scsr::PC);
    X.Type = Link.Debug.readExceptionType(C);
    if (X.State == ContextState::ExceptedFault)
      Exceptions.reportFault(C);
    X.LoopAtAccess = State.Loops.position(C);
  }
  Breaks.rereadWatches();
  InHistory = Sim.getHistory().isInHistory(Link.Number);
}

bool ReplayDriver::proceed() {
  if (State.hasReason())
    return false;
  if (State.Plan.Run | State.Plan.Step)
    follow();
  return true;
}

void ReplayDriver::follow() {
  Probe Wanted = Breaks.getProbe();
  Wanted.Traced = State.Plan.Step;
  BreaksOnSync = tdi::DBG_ECSR_BOS.get(Link.Debug.read(tdi::DBG_ECSR));
  if (BreaksOnSync)
    append_range(Wanted.Breaks, findSyncs(*Link.Program));
  // A trap that was reported was issued again, until the context got past it.
  for (const TrackedContext &X : State.Contexts)
    if (std::optional<uint32_t> PC = X.TrapReportedAt)
      Wanted.Breaks.push_back(*PC +
                              getIssueSize(getCodeWord(*Link.Program, *PC)));
  Sim.getHistory().follow(
      Link.Number, std::move(Wanted),
      [this](const HistoryEvent &Event) { return hear(Event); });
}

/// Whether \p C has made the step that the plan asks for, if it is at \p PC.
bool ReplayDriver::hasStepped(unsigned C, uint32_t PC) const {
  return (State.Plan.Step >> C & 1) && State.Contexts[C].HasIssued &&
         !((State.Plan.WholeLoops >> C & 1) &&
           findLoopAround(*Link.Program, PC));
}

bool ReplayDriver::breaksOnSyncAt(unsigned C, uint32_t PC) const {
  return BreaksOnSync && C == SupervisorContext &&
         hasOpcode(getCodeWord(*Link.Program, PC), Opcode::SYNC_z);
}

/// Returns whether the replay goes on. Any of the simulator's threads calls it.
bool ReplayDriver::hear(const HistoryEvent &Event) {
  TrackedContext &X = State.Contexts[Event.Context];
  bool Stops = true;
  switch (Event.Kind) {
  case HistoryEvent::Issue:
  case HistoryEvent::Fault:
    Stops = hasStepped(Event.Context, Event.PC) ||
            (X.Ran && X.PassAt != Event.PC &&
             (Breaks.hasBreakpoint(Event.PC) ||
              breaksOnSyncAt(Event.Context, Event.PC)));
    X.HasIssued |= !Stops;
    X.PassAt.reset();
    if (X.TrapReportedAt != Event.PC)
      X.TrapReportedAt.reset();
    break;
  case HistoryEvent::Trap:
  case HistoryEvent::SystemCall:
    Stops = X.TrapReportedAt != Event.PC &&
            (Event.Kind == HistoryEvent::Trap || State.Plan.StopAtSystemCalls);
    break;
  case HistoryEvent::Launch:
    Stops = false;
    break;
  default:
    break;
  }
  if (Stops && !Heard)
    Heard = Event;
  return !Stops;
}

void ReplayDriver::explainHeard(const HistoryEvent &Event) {
  TrackedContext &X = State.Contexts[Event.Context];
  switch (Event.Kind) {
  case HistoryEvent::Issue:
  case HistoryEvent::Fault:
    // Workers in lock step all get there before any of them goes on.
    for (TrackedContext &Other : State.Contexts)
      if (Other.Ran && Other.State == ContextState::ExceptedDebug &&
          Other.PassAt != Other.PC && Breaks.hasBreakpoint(Other.PC)) {
        Other.Reason = StopReason::Breakpoint;
        Other.PassAt = Other.PC;
      }
    if (X.Reason == StopReason::None && !hasStepped(Event.Context, X.PC) &&
        breaksOnSyncAt(Event.Context, X.PC)) {
      X.Type = Exception::BOS;
      Exceptions.reportTrap(Event.Context);
    }
    return;
  case HistoryEvent::Trap:
  case HistoryEvent::SystemCall:
    return Exceptions.reportTrap(Event.Context);
  case HistoryEvent::Exit:
    return Exceptions.reportEnd(Event.Context);
  default:
    X.Reason = StopReason::Watchpoint;
    X.WatchId = Event.WatchId;
    X.LoopAtAccess = Event.Loop;
  }
}

void ReplayDriver::explainChecks() {
  for (auto [C, X] : enumerate(State.Contexts)) {
    if (X.Reason != StopReason::None || !X.Live)
      continue;
    Exceptions.reportFinding(C);
    // Breakpoints were asked first.
    if (X.Reason == StopReason::Finding)
      X.PassAt = X.PC;
  }
  if (InHistory || !Sim.getChecks(Link.Number).takeEndOfReplay() ||
      State.hasReason(StopReason::Fault) ||
      State.hasReason(StopReason::Finding))
    return;
  for (TrackedContext &X : State.Contexts)
    X.PassAt = X.PC;
  auto *Busy = find_if(State.Contexts, [](const TrackedContext &X) {
    return X.State == ContextState::ExceptedDebug;
  });
  (Busy == State.Contexts.end() ? State.supervisor() : *Busy)
      .setCause({CauseKind::Arrival, "end of history"});
}

void ReplayDriver::hold() {
  Sim.getHistory().pause(Link.Number);
  reexamine();
  if (std::optional<HistoryEvent> Event = std::exchange(Heard, {}))
    explainHeard(*Event);
  explainChecks();
  for (auto [C, X] : enumerate(State.Contexts)) {
    if (X.Reason != StopReason::None ||
        X.State != ContextState::ExceptedDebug || !hasStepped(C, X.PC))
      continue;
    X.Reason =
        Breaks.hasBreakpoint(X.PC) ? StopReason::Breakpoint : StopReason::Step;
    X.PassAt = X.PC;
  }
}
