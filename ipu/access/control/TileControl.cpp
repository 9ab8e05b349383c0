//===-- TileControl.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/control/TileControl.h"
#include "ipu/arch/Registers.h"
#include "ipu/sim/check/Checks.h"
#include "ipu/sim/history/DeviceHistory.h"
#include "ipu/sim/pod/Simulator.h"
#include "ipu/support/Errors.h"
#include <csignal>

using namespace ipu;
using namespace llvm;

static constexpr unsigned SupervisorBit = 1u << SupervisorContext;
static constexpr unsigned WorkerBits = AllContexts & ~SupervisorBit;

TileControl::TileControl(
    TileLink TheLink, Host &TheHost,
    std::shared_ptr<const std::vector<std::string>> Arguments)
    : Link(std::move(TheLink)), TheHost(TheHost),
      Arguments(std::move(Arguments)), Breaks(Link) {
  if (Link.Sim)
    Link.Sim->setBreaks(Link.Number, {});
  // What a card's program has asked for may be its own host's to serve.
  Plan.StopAtSystemCalls = !Link.Sim;
  Link.Debug.stopAll();
  examineAll();
}

unsigned TileControl::liveContexts() const {
  unsigned Mask = 0;
  for (unsigned C = 0; C != NumContexts; ++C)
    Mask |= Contexts[C].Live << C;
  return Mask;
}

bool TileControl::hasReason(StopReason Reason) const {
  return any_of(Contexts, [&](const Context &X) { return X.Reason == Reason; });
}

bool TileControl::hasReason() const {
  return ExitStatus || any_of(Contexts, [](const Context &X) {
           return X.Reason != StopReason::None;
         });
}

/// With no worker to wait for, only other tiles can block a supervisor.
bool TileControl::isAtBarrier() const {
  return liveContexts() == SupervisorBit &&
         Contexts[SupervisorContext].State == ContextState::Inactive;
}

TileState TileControl::state() {
  if (ExitStatus)
    return TileState::Exited;
  if (Running)
    return Link.Debug.read(tdi::CTXT_STS) ? TileState::Running
                                          : TileState::Waiting;
  if (hasReason(StopReason::Fault))
    return TileState::Faulted;
  return isAtBarrier() ? TileState::Waiting : TileState::Stopped;
}

TileStatus TileControl::status() {
  TileStatus Status;
  Status.State = state();
  Status.Held = !Running;
  Status.Killed = Killed;
  Status.ExitStatus = ExitStatus.value_or(0);
  if (Running)
    return Status;
  for (auto [C, Shown] : enumerate(Status.Contexts)) {
    Shown = Contexts[C];
    Shown.Loop = Loops.position(C);
    if (Shown.Reason != StopReason::Watchpoint)
      Shown.LoopAtAccess = {};
  }
  return Status;
}

void TileControl::resume(const RunPlan &Wanted) {
  if (Running)
    return;
  Link.Logger(LogLevel::Info, "tile {0}: resumed (run {1:x}, step {2:x})",
              Link.Number, Wanted.Run, Wanted.Step);
  if (Link.Sim && InHistory != Link.Sim->getHistory().isInHistory(Link.Number))
    readContexts();
  Plan = Wanted;
  Plan.IsCall &= !InHistory;
  if (Plan.IsCall)
    resumeCall();
  else if (Plan.Run | Plan.Step)
    Calling.reset();
  LastJump.reset();
  Running = true;
  for (unsigned C = 0; C != NumContexts; ++C) {
    Contexts[C].Reason = StopReason::None;
    Contexts[C].Description.clear();
    Contexts[C].Ran = (Plan.Run | Plan.Step) >> C & 1;
    Contexts[C].HasIssued = false;
  }
  proceed();
}

void TileControl::holdAll() {
  if (InHistory)
    return holdInHistory();
  if (Link.Sim)
    Link.Sim->hold(Link.Number);
  Link.Debug.stopAll();
  Breaks.replant();
  examineAll();
  completeStore();
  // Time matters no more, and workers in lock step are about to fault too.
  if (Link.Sim && hasReason(StopReason::Fault))
    stepEach(runningContexts(), /*EvenIfFree=*/true);
}

/// Goes on with the plan from a point where every context is held.
void TileControl::proceed() {
  if (InHistory)
    return hasReason() ? finishStop() : follow();
  completeStore();
  trapLoopEnds();
  checkCall();
  unsigned Live = liveContexts();
  if (!hasReason())
    stepEach(Plan.Step & ~runningContexts() & Live, /*EvenIfFree=*/true);
  // What runs beside a step moves on by a step too.
  if (!hasReason() || hasReason(StopReason::Step))
    stepEach(runningContexts() & Live, /*EvenIfFree=*/hasReason());
  handBack(runningContexts(), FewestToHandBack);
  if (hasReason())
    return finishStop();

  trapLoopEnds();
  unsigned Released = runningContexts();
  for (unsigned C = 0; C != NumContexts; ++C) {
    Context &X = Contexts[C];
    if (!(Released >> C & 1))
      continue;
    if (Link.Sim && X.Live && mustPass(C))
      Link.Sim->pass(Link.Number, C);
    X.Examined = X.BeforeStore = false;
    // Only a card's supervisor with no slot has yet to pass its break.
    if (Link.Sim || X.State != ContextState::Inactive ||
        !Breaks.hasBreakpoint(X.PC))
      X.PassAt.reset();
  }
  Link.Debug.release(Released);
}

void TileControl::stepEach(unsigned Mask, bool EvenIfFree) {
  for (unsigned C = 0; C != NumContexts; ++C) {
    // One store a stop, so that each shows its own old and new value.
    if (ExitStatus || hasReason(StopReason::Watchpoint))
      return;
    const Context &X = Contexts[C];
    bool PassesByItself = Link.Sim && X.Type != Exception::DBRK;
    if ((Mask >> C & 1) && X.State == ContextState::ExceptedDebug &&
        X.Reason == StopReason::None &&
        (EvenIfFree || (mustPass(C) && !PassesByItself))) {
      stepAlone(C);
      completeStore();
    }
  }
}

/// Whether something that is not to be reported would stop \p C where it is.
bool TileControl::mustPass(unsigned C) {
  const Context &X = Contexts[C];
  if (Breaks.hasBreakpoint(X.PC))
    return X.PassAt == X.PC;
  return Breaks.hasHiddenTrap(X.PC) ||
         (X.PassAt == X.PC && X.Type != Exception::RBRK && !X.BeforeStore);
}

void TileControl::stepAlone(unsigned C) {
  Context &X = Contexts[C];
  bool HadSlot = C != SupervisorContext || liveContexts() != AllContexts;
  auto Step = [&] {
    X.Examined = X.BeforeStore = false;
    Link.Debug.step(C);
    examineAll();
  };

  bool Passes = mustPass(C);
  std::optional<RepeatLoop> Loop;
  if (!Link.Sim && C != SupervisorContext &&
      (Passes || !Breaks.hasBreakpoint(X.PC)))
    Loop = getLoopAt(*Link.Program, X.PC);
  if (Loop && takeOver(C, *Loop))
    return;

  if (Passes) {
    bool IsUsersDataBreak = X.Type == Exception::DBRK && !Breaks.dataBreak();
    Breaks.whileLifted(X.PC, Loop || IsUsersDataBreak, Step);
  } else {
    Step();
  }
  Breaks.replant();
  // A `sync` that blocks has been issued, and is not fetched again.
  if (X.State == ContextState::Inactive && HadSlot)
    X.PassAt.reset();
}

/// The data break comes before its store, and a watch reports after it.
void TileControl::completeStore() {
  for (unsigned C = 0; C != NumContexts; ++C) {
    Context &X = Contexts[C];
    if (!X.BeforeStore || !X.Ran || !Breaks.dataBreak() || ExitStatus ||
        hasReason(StopReason::Watchpoint))
      continue;
    X.Examined = X.BeforeStore = false;
    Breaks.whileLifted(X.PC, /*AllowStores=*/true, [&] {
      Link.Debug.step(C);
      examineAll();
    });
    reportWatch(C, *Breaks.dataBreak(), /*SawAccess=*/true);
  }
}

void TileControl::finishStop() {
  // A break that is set later at a context's own PC does not stop it there.
  for (unsigned C = 0; C != NumContexts; ++C) {
    Context &X = Contexts[C];
    if (X.State == ContextState::ExceptedDebug && !Breaks.hasBreakpoint(X.PC))
      X.PassAt = X.PC;
  }
  if (!std::exchange(Running, false))
    return;
  if (Plan.IsCall)
    pauseCall();
  Link.Logger(LogLevel::Info, "tile {0}: {1}", Link.Number,
              tileStateName(state()));
  TheHost.Events.Stopped.insert(Link.Number);
}

/// Most exceptions are calls that return, or the ends of iterations, for which
/// no other context need stop.
TileControl::Service TileControl::serveWithoutStopping() {
  Service Outcome = Service::NotNeeded;
  uint32_t Status = Link.Debug.read(tdi::CTXT_STS);
  for (unsigned C = 0; C != NumContexts; ++C) {
    if (!isExcepted(getContextState(Status, C)) || Contexts[C].Examined)
      continue;
    if (!(runningContexts() >> C & 1))
      return Service::NeedsStop;
    Exception Type = readExceptionType(C);
    if (Type == Exception::PBRK0 && !Link.Sim && repeatWithoutStopping(C)) {
      Outcome = Service::Given;
      continue;
    }
    if (Type != Exception::PBRK1 || Plan.StopAtSystemCalls)
      return Service::NeedsStop;
    PendingCall Call(Link, C);
    if (!Call.returns())
      return Service::NeedsStop;
    Call.serve(TheHost, *Arguments);
    skipTrap(C, readControl(C, scsr::PC));
    Link.Debug.release(1u << C);
  }
  return Outcome;
}

void TileControl::service() {
  // A card is through its next iteration long before it is next polled.
  Service Outcome = InHistory ? Service::NeedsStop : serveWithoutStopping();
  for (unsigned Rounds = 100; Outcome == Service::Given && Rounds; --Rounds)
    Outcome = serveWithoutStopping();
  if (Outcome == Service::NeedsStop)
    editBreaks([](BreakTable &) {});
}

void TileControl::editBreaks(function_ref<void(BreakTable &)> Edit) {
  if (!Running)
    return Edit(Breaks);
  holdAll();
  Edit(Breaks);
  proceed();
}

void TileControl::whileHeld(function_ref<void(const TileStatus &)> Read) {
  editBreaks([&](BreakTable &) {
    bool WasRunning = std::exchange(Running, false);
    TileStatus Status = status();
    Running = WasRunning;
    if (Running && Status.State == TileState::Stopped && !hasReason())
      Status.State = TileState::Running;
    Read(Status);
  });
}

void TileControl::interrupt() {
  if (Running)
    holdAll();
  finishStop();
}

void TileControl::letGo(bool MayRun) {
  // From here on, a card's system calls are for its own host.
  RunPlan Free;
  Free.StopAtSystemCalls = !Link.Sim;
  Plan.StopAtSystemCalls |= Free.StopAtSystemCalls;
  interrupt();
  Breaks.clear();
  noticeRelease();
  finishLoops();
  for (Context &X : Contexts)
    if (!Link.Sim && X.Type == Exception::PBRK1)
      X.PassAt.reset();
  if (MayRun && !errorToBool(status().checkCanResume(Link.Number)))
    resume(Free);
  Link.Debug.restoreOverride();
}

void TileControl::abandon() {
  if (Plan.Run != AllContexts || Plan.IsCall)
    interrupt();
  Plan.StopIfStalled = false;
  Plan.StopAtSystemCalls = !Link.Sim;
  editBreaks([](BreakTable &B) { B.clear(); });
  // These would name breaks and steps that the next debugger knows nothing of.
  for (Context &X : Contexts)
    if (is_contained(
            {StopReason::Step, StopReason::Breakpoint, StopReason::Watchpoint},
            X.Reason))
      X.Reason = StopReason::None;
}

void TileControl::kill() {
  if (ExitStatus)
    return;
  Link.Debug.stopAll();
  Killed = true;
  ExitStatus = SIGKILL;
  finishStop();
}

void TileControl::handleStall(bool BarrierMayOpen) {
  if (BarrierMayOpen && state() == TileState::Waiting)
    return;
  holdAll();
  if (hasReason())
    return finishStop();

  Context &Supervisor = Contexts[SupervisorContext];
  unsigned Asked = Plan.Run | Plan.Step;
  unsigned HeldWorkers = liveContexts() & WorkerBits & ~Asked;
  if ((Asked & SupervisorBit) && (HeldWorkers & Plan.Spare)) {
    Plan.Run |= Plan.Spare & WorkerBits & ~Plan.Step;
    for (unsigned C = 0; C != NumContexts; ++C)
      Contexts[C].Ran |= Plan.Run >> C & 1;
    return proceed();
  }
  Supervisor.Reason = StopReason::Stall;
  Supervisor.Description = !(Asked & SupervisorBit)
                               ? "the workers that were resumed have ended"
                           : HeldWorkers ? "waiting for suspended workers"
                                         : "waiting for other tiles";
  finishStop();
}

bool TileControl::noticeRelease() {
  if (Running || ExitStatus || !isAtBarrier() ||
      Link.Debug.state(SupervisorContext) == ContextState::Inactive)
    return false;
  Plan.Run = AllContexts;
  Plan.Step = 0;
  Context &Supervisor = Contexts[SupervisorContext];
  Supervisor.Reason = StopReason::None;
  Supervisor.Description.clear();
  InHistory ? readContexts() : examineAll();
  finishStop();
  return true;
}

Error TileControl::checkWrite(unsigned C, RegisterId Reg, uint32_t Value) {
  if (Reg.In == RegisterId::Loop)
    return checkPosition(C, LoopPosition::unpack(Value));
  bool IsControl = Reg.In == RegisterId::Control;
  bool OfSupervisor = IsControl && C == SupervisorContext;
  if (IsControl && Reg.Index == scsr::PC) {
    if (Value == Contexts[C].PC)
      return Error::success();
    if (Contexts[C].State == ContextState::Inactive)
      return makeError(
          "the PC of a supervisor that is waiting cannot be moved");
    if (Contexts[C].State == ContextState::ExceptedFault)
      return makeError("the PC of a context that has faulted cannot be moved");
    if (!Link.Arch.isExecutable(Value))
      return makeError("no instruction can start at {0:x}: it must be a "
                       "multiple of 4 from {1:x} to {2:x}",
                       Value, Link.Arch.MemoryBase,
                       Link.Arch.InterleavedBase - 4);
  }
  if (unsigned Worker = Reg.Index - scsr::WORKER0_BASE;
      OfSupervisor && Worker < NumWorkers && Contexts[Worker + 1].Live)
    return makeError("worker {0} is live, and changing its base would fault",
                     Worker);

  bool IsDebug = Reg.In == RegisterId::Debug;
  if ((IsDebug && Reg.Index == tdi::DBG_IEXEC) ||
      (IsDebug && Reg.Index == tdi::DBG_RBRK &&
       (Value & AllContexts) != AllContexts) ||
      (IsDebug && Reg.Index == tdi::DBG_ECLR && Value) ||
      (OfSupervisor && Reg.Index == scsr::DBG_ECLR && Value))
    return makeError("that would run the tile behind the debugger's back: step "
                     "or continue it");
  return Error::success();
}

void TileControl::writeRegister(unsigned C, RegisterId Reg, uint32_t Value) {
  if (Reg.In == RegisterId::Loop)
    return setPosition(C, LoopPosition::unpack(Value));
  Context &X = Contexts[C];
  if (Reg.In == RegisterId::Control && Reg.Index == scsr::PC) {
    noteJump(C, Value);
    if (Value == X.PC)
      return;
    if (!Loops.loop(C).contains(Value))
      setPosition(C, {});
    // Whatever stopped it is behind it now, even an abort.
    X.PassAt = X.PC = Value;
    X.Type = Exception::RBRK;
    X.BeforeStore = false;
    X.TrapReportedAt.reset();
    if (X.Reason == StopReason::Fault)
      X.Reason = StopReason::None;
  }
  Link.Debug.writeRegister(C, Reg, Value);
  if (Link.Sim && (Reg.In == RegisterId::Main || Reg.In == RegisterId::Aux))
    Link.Sim->getChecks(Link.Number)
        .defineRegister(C, (Reg.In == RegisterId::Aux) * RegistersPerFile +
                               Reg.Index);
}
