//===-- TileReplay.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The part of TileControl for a simulated tile that has gone back in time.
//
// Such a tile cannot be run through its TDI, since holding or stepping one
// context would change what the others do. The simulator replays it instead,
// and tells of each instruction that might stop it.

#include "ipu/access/control/TileControl.h"
#include "ipu/arch/Registers.h"
#include "ipu/sim/history/DeviceHistory.h"
#include "ipu/sim/pod/Simulator.h"

using namespace ipu;
using namespace llvm;

/// As examineAll, but it serves and reports nothing.
void TileControl::readContexts() {
  for (unsigned C = 0; C != NumContexts; ++C) {
    Context &X = Contexts[C];
    X.State = Link.Debug.state(C);
    X.Live = C == SupervisorContext || X.State != ContextState::Inactive;
    X.Examined = isExcepted(X.State);
    readLoop(C);
    if (!X.Live) {
      X.end();
      continue;
    }
    X.PC = readControl(C, scsr::PC);
    X.Type = readExceptionType(C);
    if (X.State == ContextState::ExceptedFault)
      explainFault(C);
    X.LoopAtAccess = Loops.position(C);
  }
  Breaks.reread();
  InHistory = Link.Sim->getHistory().isInHistory(Link.Number);
}

void TileControl::arrive(ArrayRef<HistoryEvent> Hits) {
  Plan = {};
  Contexts = {};
  Calling.reset();
  ExitStatus.reset();
  Killed = false;
  readContexts();
  for (const HistoryEvent &Hit : Hits) {
    Context &X = Contexts[Hit.Context];
    if (!X.Live || X.PC != Hit.PC)
      continue;
    X.Ran = true;
    // Going forward from here does not meet the same breakpoint at once.
    X.PassAt = X.PC;
    if (Hit.Kind == HistoryEvent::Step) {
      X.Reason = StopReason::Step;
    } else if (Hit.Size) {
      X.Reason = StopReason::Watchpoint;
      X.WatchId = Hit.WatchId;
    } else if (X.Reason == StopReason::None) {
      X.Reason = StopReason::Breakpoint;
    }
  }
  finishStop();
}

void TileControl::loseFuture() {
  // A supervisor may have to finish a transfer.
  Link.Debug.stopAll();
  readContexts();
  if (Running)
    proceed();
}

void TileControl::follow() {
  if (!(Plan.Run | Plan.Step))
    return;
  Probe Wanted = Breaks.getProbe();
  Wanted.Traced = Plan.Step;
  BreaksOnSync = tdi::DBG_ECSR_BOS.get(Link.Debug.read(tdi::DBG_ECSR));
  if (BreaksOnSync)
    append_range(Wanted.Breaks, findSyncs(*Link.Program));
  // A trap that was reported was issued again, until the context got past it.
  for (const Context &X : Contexts)
    if (std::optional<uint32_t> PC = X.TrapReportedAt)
      Wanted.Breaks.push_back(*PC +
                              getIssueSize(getCodeWord(*Link.Program, *PC)));
  Link.Sim->getHistory().follow(
      Link.Number, std::move(Wanted),
      [this](const HistoryEvent &Event) { return hear(Event); });
}

/// Whether \p C has made the step that the plan asks for, if it is at \p PC.
bool TileControl::hasStepped(unsigned C, uint32_t PC) const {
  return (Plan.Step >> C & 1) && Contexts[C].HasIssued &&
         !((Plan.WholeLoops >> C & 1) && findLoopAround(*Link.Program, PC));
}

bool TileControl::breaksOnSyncAt(unsigned C, uint32_t PC) const {
  return BreaksOnSync && C == SupervisorContext &&
         hasOpcode(getCodeWord(*Link.Program, PC), Opcode::SYNC_z);
}

/// Returns whether the replay goes on. Any of the simulator's threads calls it.
bool TileControl::hear(const HistoryEvent &Event) {
  Context &X = Contexts[Event.Context];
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
            (Event.Kind == HistoryEvent::Trap || Plan.StopAtSystemCalls);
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

void TileControl::explainHeard(const HistoryEvent &Event) {
  Context &X = Contexts[Event.Context];
  switch (Event.Kind) {
  case HistoryEvent::Issue:
  case HistoryEvent::Fault:
    // Workers in lock step all get there before any of them goes on.
    for (Context &Other : Contexts)
      if (Other.Ran && Other.State == ContextState::ExceptedDebug &&
          Other.PassAt != Other.PC && Breaks.hasBreakpoint(Other.PC)) {
        Other.Reason = StopReason::Breakpoint;
        Other.PassAt = Other.PC;
      }
    if (X.Reason == StopReason::None && !hasStepped(Event.Context, X.PC) &&
        breaksOnSyncAt(Event.Context, X.PC)) {
      X.Type = Exception::BOS;
      reportTrap(Event.Context);
    }
    return;
  case HistoryEvent::Trap:
  case HistoryEvent::SystemCall:
    return reportTrap(Event.Context);
  case HistoryEvent::Exit:
    return reportEnd(Event.Context);
  default:
    X.Reason = StopReason::Watchpoint;
    X.WatchId = Event.WatchId;
    X.LoopAtAccess = Event.Loop;
  }
}

void TileControl::holdInHistory() {
  Link.Sim->getHistory().pause(Link.Number);
  readContexts();
  if (std::optional<HistoryEvent> Event = std::exchange(Heard, {}))
    explainHeard(*Event);
  for (auto [C, X] : enumerate(Contexts)) {
    if (X.Reason != StopReason::None ||
        X.State != ContextState::ExceptedDebug || !hasStepped(C, X.PC))
      continue;
    X.Reason =
        Breaks.hasBreakpoint(X.PC) ? StopReason::Breakpoint : StopReason::Step;
    X.PassAt = X.PC;
  }
}
