//===-- ReplayDriver.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_SIMULATED_REPLAYDRIVER_H
#define IPU_ACCESS_SIMULATED_REPLAYDRIVER_H

#include "ipu/access/control/TileDriver.h"
#include "ipu/access/simulated/SimulatedExaminer.h"

namespace ipu {

/// Drives a simulated tile that has gone back in its history.
///
/// Such a tile cannot be run through its debug interface, since holding or
/// stepping one context would change what the others do. The simulator replays
/// it instead, and tells of each instruction that might stop it.
class ReplayDriver final : public TileDriver {
public:
  ReplayDriver(TileLink &Link, RunState &State, SimulatedBreaks &Breaks,
               SimulatedExaminer &Exceptions, Simulator &Sim)
      : Link(Link), State(State), Breaks(Breaks), Exceptions(Exceptions),
        Sim(Sim) {}

  /// Whether the tile was in its history when this last examined it.
  bool isInHistory() const { return InHistory; }

  void hold() override;
  bool proceed() override;
  /// The journal has the results of the system calls.
  bool serveWithoutStopping() override { return false; }
  void reexamine() override;

private:
  void follow();
  bool hear(const HistoryEvent &Event);
  bool hasStepped(unsigned C, uint32_t PC) const;
  bool breaksOnSyncAt(unsigned C, uint32_t PC) const;
  void explainHeard(const HistoryEvent &Event);
  void explainChecks();

  TileLink &Link;
  RunState &State;
  SimulatedBreaks &Breaks;
  SimulatedExaminer &Exceptions;
  Simulator &Sim;
  bool InHistory = false;
  /// Whether the replay stands in for the chip's break on `sync`.
  bool BreaksOnSync = false;
  /// What has stopped the replay, and has yet to be explained.
  std::optional<HistoryEvent> Heard;
};

} // namespace ipu

#endif // IPU_ACCESS_SIMULATED_REPLAYDRIVER_H
