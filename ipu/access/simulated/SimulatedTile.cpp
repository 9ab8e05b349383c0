//===-- SimulatedTile.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/simulated/SimulatedTile.h"
#include "ipu/sim/history/DeviceHistory.h"
#include "ipu/sim/pod/HostPipes.h"

using namespace ipu;
using namespace llvm;

namespace {
/// Serves host calls, and reads large blocks, by the simulator's direct path.
class SimulatedLink final : public TileLink {
public:
  SimulatedLink(const TileLink &Link, Simulator &Sim)
      : TileLink(Link), Sim(Sim) {}

  std::vector<uint8_t> readMemory(unsigned Context, uint32_t Address,
                                  uint32_t Size) override {
    if (Size <= LargestInjectedAccess)
      return TileLink::readMemory(Context, Address, Size);
    std::vector<uint8_t> Bytes(Size);
    cantFail(Sim.readMemory(Number, Address, Bytes));
    return Bytes;
  }

  SystemCallOutcome callHost(unsigned Context) override {
    auto [Kind, Why] = Sim.getHostPipes().serve(Number, Context);
    if (Kind == sim::HostPipes::Outcome::Refused)
      return {SystemCallOutcome::Fatal, 0, {CauseKind::NoHost, Why.str()}};
    return {Kind == sim::HostPipes::Outcome::Waits ? SystemCallOutcome::Wait
                                                   : SystemCallOutcome::Return};
  }

  bool awaitsHost() const override {
    return Sim.getHostPipes().isWaiting(Number);
  }

private:
  Simulator &Sim;
};
} // namespace

SimulatedTile::SimulatedTile(const TileLink &Link, Simulator &Sim)
    : TileControl(std::make_unique<SimulatedLink>(Link, Sim), RunPlan()),
      Sim(Sim) {
  link().Debug.stopAll();
  Exceptions.examineAll();
}

TileDriver &SimulatedTile::driver() {
  if (Replay.isInHistory())
    return Replay;
  return Live;
}

void SimulatedTile::resume(RunPlan Wanted) {
  if (isRunning())
    return;
  if (Replay.isInHistory() != Sim.getHistory().isInHistory(Link->Number))
    Replay.reexamine();
  Wanted.IsCall &= !Replay.isInHistory();
  TileControl::resume(Wanted);
}

void SimulatedTile::arrive(ArrayRef<HistoryEvent> Hits) {
  State.Plan = {};
  State.Contexts = {};
  State.ExitStatus.reset();
  Killed = false;
  Calls.forget();
  Replay.reexamine();
  for (const HistoryEvent &Hit : Hits) {
    TrackedContext &X = State.Contexts[Hit.Context];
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

void SimulatedTile::dropFuture() {
  // A supervisor may have to finish a transfer.
  Link->Debug.stopAll();
  Replay.reexamine();
  if (isRunning())
    proceed();
}
