//===-- Replay.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_HISTORY_REPLAY_H
#define IPU_SIM_HISTORY_REPLAY_H

#include "ipu/sim/core/Tile.h"
#include "llvm/Support/SaveAndRestore.h"

namespace ipu::sim {

/// Moves a tile that is in the past along its journal.
class Replay {
public:
  /// Returns false to stop: before an Issue or a Fault, and after the others.
  using Listener = llvm::function_ref<bool(const HistoryEvent &)>;

  enum Outcome {
    Arrived,
    Stopped,
    /// It has met a barrier, or a word that has yet to be sent.
    Waiting,
    /// The journal has no more.
    Ended,
  };

  Replay(Tile &T, const Journal &Log) : Replay(T, Log, Nothing, nullptr) {}
  Replay(Tile &T, const Journal &Log, const Probe &Wanted, Listener Hear);
  ~Replay();

  /// Goes on up to \p Bound, whatever the other tiles have done.
  Outcome runTo(const Position &Bound) { return run(Bound, Alone); }
  /// Goes on up to \p Cycle, as far as the other tiles allow.
  Outcome runAlong(uint64_t Cycle) {
    return run(Position::atCycle(Cycle), AmongOthers);
  }
  /// Goes on until it has passed a barrier.
  Outcome passBarrier() { return run({}, ThroughBarrier); }

private:
  enum Manner { Alone, AmongOthers, ThroughBarrier };

  Outcome run(const Position &Bound, Manner How);
  bool mustWait(const Entry &E);
  void runCycles(uint64_t Limit);
  void apply(const Entry &E);
  bool applyRun(const Entry &First,
                llvm::function_ref<bool(const Entry &)> IsDue);
  void applyHolds(unsigned Mask);
  void applyRaise(Context &C);
  void applyWord(HistoryEvent Event, const Entry &E);

  void swapBorrowed();
  bool prepareBurst(unsigned Contexts);
  void issue(Context &C, llvm::function_ref<void()> Run);
  HistoryEvent makeEvent(HistoryEvent::EventKind Kind, const Context &C) const;
  bool isWanted(const Context &C) const;
  void report(const HistoryEvent &Event);
  void askCheckers(Context &C);
  void reportAccess(HistoryEvent Event, const HistoryState::Access &Bytes);

  static inline const Probe Nothing;

  Tile &T;
  const Journal &Log;
  const Probe &Wanted;
  const Listener Hear;
  std::vector<Simulator::Watch> OwnWatches;
  /// A paused tile's contexts look held, which its own code must not see.
  llvm::SaveAndRestore<bool> Unpaused;
  bool HasStopped = false;
  /// Whether a finding stops it, as it does a tile that the user has resumed.
  bool HeedsCheckers = false;
};

} // namespace ipu::sim

#endif // IPU_SIM_HISTORY_REPLAY_H
