//===-- TileControl.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/control/TileControl.h"
#include "ipu/arch/Registers.h"
#include <csignal>

using namespace ipu;
using namespace llvm;

TileControl::TileControl(std::unique_ptr<TileLink> Link, RunPlan Unattended)
    : Link(std::move(Link)), Unattended(Unattended) {
  State.Plan = Unattended;
}

TileState TileControl::state() {
  if (State.ExitStatus)
    return TileState::Exited;
  if (Running)
    return Link->Debug.read(tdi::CTXT_STS) ? TileState::Running
                                           : TileState::Waiting;
  if (State.hasReason(StopReason::Fault))
    return TileState::Faulted;
  return State.isAtBarrier() ? TileState::Waiting : TileState::Stopped;
}

TileStatus TileControl::status() {
  TileStatus Status;
  Status.State = state();
  Status.Held = !Running;
  Status.Killed = Killed;
  Status.AwaitsHost = !State.ExitStatus && Link->awaitsHost();
  Status.ExitStatus = State.ExitStatus.value_or(0);
  if (Running)
    return Status;
  for (auto [C, Shown] : enumerate(Status.Contexts)) {
    Shown = State.Contexts[C];
    Shown.Loop = State.Loops.position(C);
    if (Shown.Reason != StopReason::Watchpoint)
      Shown.LoopAtAccess = {};
  }
  return Status;
}

void TileControl::resume(RunPlan Wanted) {
  if (Running)
    return;
  Link->Logger(LogLevel::Info, "tile {0}: resumed (run {1:x}, step {2:x})",
               Link->Number, Wanted.Run, Wanted.Step);
  State.Plan = Wanted;
  calls().willRun();
  Running = true;
  for (auto [C, X] : enumerate(State.Contexts)) {
    X.setCause({});
    X.Ran = (State.Plan.Run | State.Plan.Step) >> C & 1;
    X.HasIssued = false;
  }
  proceed();
}

void TileControl::proceed() {
  if (!driver().proceed())
    finishStop();
}

void TileControl::finishStop() {
  // A break that is set later at a context's own PC does not stop it there.
  for (TrackedContext &X : State.Contexts)
    if (X.State == ContextState::ExceptedDebug && !breaks().hasBreakpoint(X.PC))
      X.PassAt = X.PC;
  if (!std::exchange(Running, false))
    return;
  calls().didRun();
  Link->Logger(LogLevel::Info, "tile {0}: {1}", Link->Number,
               tileStateName(state()));
  Link->Events.Stopped.insert(Link->Number);
}

namespace {
/// Reads a held context for a condition.
class HitReader final : public Condition::Reader {
public:
  HitReader(TileControl &Tile, unsigned Context)
      : Tile(Tile), Context(Context) {}

  std::optional<uint32_t> readRegister(RegisterId Reg) override {
    if (errorToBool(
            Tile.link().Spec.checkRegister(Context, Reg, /*Writing=*/false)))
      return std::nullopt;
    return Tile.registers().read(Context, Reg);
  }

  std::optional<Number> readNumber(uint32_t Address, NumberType Type) override {
    if (!Tile.link().Arch.contains(Address, Type.Size))
      return std::nullopt;
    return Number::read(Type, Tile.breaks().readMemory(Address, Type.Size));
  }

private:
  TileControl &Tile;
  const unsigned Context;
};
} // namespace

/// If the tile has no reason to stop but hits whose conditions are false,
/// forgets those. A stepped context's hit also stands for the end of its step.
bool TileControl::dismissFalseHits() {
  if (State.ExitStatus || !State.hasReason(StopReason::Breakpoint))
    return false;
  for (auto [C, X] : enumerate(State.Contexts)) {
    HitReader Reader(*this, C);
    if (X.Reason != StopReason::None &&
        (X.Reason != StopReason::Breakpoint || (State.Plan.Step >> C & 1) ||
         breaks().wantsStop(X.PC, C, Reader)))
      return false;
  }
  for (TrackedContext &X : State.Contexts)
    X.setCause({});
  return true;
}

bool TileControl::service() {
  if (driver().serveWithoutStopping())
    return false;
  driver().hold();
  bool Dismissed = dismissFalseHits();
  proceed();
  return Dismissed;
}

void TileControl::editBreaks(function_ref<void(BreakTable &)> Edit) {
  if (!Running)
    return Edit(breaks());
  driver().hold();
  Edit(breaks());
  proceed();
}

void TileControl::whileHeld(function_ref<void(const TileStatus &)> Read) {
  editBreaks([&](BreakTable &) {
    bool WasRunning = std::exchange(Running, false);
    TileStatus Status = status();
    Running = WasRunning;
    if (Running && Status.State == TileState::Stopped && !State.hasReason())
      Status.State = TileState::Running;
    Read(Status);
  });
}

void TileControl::interrupt() {
  if (Running)
    driver().hold();
  finishStop();
}

void TileControl::letGo(bool MayRun) {
  State.Plan.StopAtSystemCalls |= Unattended.StopAtSystemCalls;
  interrupt();
  calls().unwindAll();
  breaks().clear();
  noticeRelease();
  willLetGo();
  if (MayRun && !errorToBool(status().checkCanResume(Link->Number)))
    resume(Unattended);
  Link->Debug.restoreAtomicOverride();
}

void TileControl::abandon() {
  if (State.Plan.Run != AllContexts || calls().isUnderWay() ||
      State.Plan.IsCall)
    interrupt();
  calls().unwindAll();
  State.Plan.StopIfStalled = false;
  State.Plan.StopAtSystemCalls = Unattended.StopAtSystemCalls;
  editBreaks([](BreakTable &B) { B.clear(); });
  // These would name breaks and steps that the next debugger knows nothing of.
  for (TrackedContext &X : State.Contexts)
    if (is_contained(
            {StopReason::Step, StopReason::Breakpoint, StopReason::Watchpoint},
            X.Reason))
      X.Reason = StopReason::None;
}

void TileControl::kill() {
  if (State.ExitStatus)
    return;
  Link->Debug.stopAll();
  Killed = true;
  State.ExitStatus = SIGKILL;
  finishStop();
}

void TileControl::handleStall(bool BarrierMayOpen) {
  if (BarrierMayOpen && state() == TileState::Waiting)
    return;
  driver().hold();
  if (State.hasReason())
    return finishStop();

  RunPlan &Plan = State.Plan;
  unsigned Asked = Plan.Run | Plan.Step;
  unsigned HeldWorkers = State.liveContexts() & WorkerBits & ~Asked;
  if ((Asked & SupervisorBit) && (HeldWorkers & Plan.Spare)) {
    Plan.Run |= Plan.Spare & WorkerBits & ~Plan.Step;
    for (unsigned C : contextsIn(Plan.Run))
      State.Contexts[C].Ran = true;
    return proceed();
  }
  State.supervisor().setCause(!(Asked & SupervisorBit)
                                  ? CauseKind::ResumedWorkersEnded
                              : HeldWorkers ? CauseKind::SuspendedWorkers
                                            : CauseKind::OtherTiles);
  finishStop();
}

bool TileControl::noticeRelease() {
  if (Running || State.ExitStatus || !State.isAtBarrier() ||
      Link->Debug.state(SupervisorContext) == ContextState::Inactive)
    return false;
  State.Plan.Run = AllContexts;
  State.Plan.Step = 0;
  State.supervisor().setCause({});
  driver().reexamine();
  finishStop();
  return true;
}
