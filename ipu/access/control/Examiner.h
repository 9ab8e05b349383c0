//===-- Examiner.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CONTROL_EXAMINER_H
#define IPU_ACCESS_CONTROL_EXAMINER_H

#include "ipu/access/control/BreakTable.h"
#include "ipu/access/control/RunState.h"

namespace ipu {

/// Finds out why each held context has stopped, and serves its system call.
/// Subclasses add what a card or a simulator can tell beyond the exception.
class Examiner {
public:
  /// Brings the RunState up to date with the contexts that have moved.
  void examineAll();
  /// Tries again to serve the system calls that have had to wait.
  void serveWaiting();

  /// Moves \p C past its `trap` at \p PC, doing the other half of a bundle on
  /// the way.
  void skipTrap(unsigned C, uint32_t PC);

  /// \name Giving a context its reason
  /// @{
  virtual void reportFault(unsigned C);
  void reportTrap(unsigned C);
  /// It counts only if the bytes have changed, or \p W wants every access.
  void reportWatch(unsigned C, const Watch &W);
  /// The supervisor reports that the worker \p C has ended during a step.
  void reportEnd(unsigned C);
  /// @}

protected:
  Examiner(TileLink &Link, RunState &State, BreakTable &Breaks)
      : Link(Link), State(State), Breaks(Breaks) {}
  ~Examiner() = default;

  /// Brings the loop of \p C up to date. Its PC and exception have been read.
  virtual void updateLoop(unsigned C) = 0;
  /// Finds the reason for the exception of \p C, if it has any.
  virtual void explain(unsigned C);
  /// Whether the debugger has stopped \p C, and not the program's own `trap`.
  virtual bool isAtOurBreak(unsigned C) const = 0;
  /// \p C has finished an instruction, and is before the next.
  virtual void didRetire(unsigned C);

  TileLink &Link;
  RunState &State;

private:
  void examine(unsigned C);
  void explainBreak(unsigned C);
  void explainSystemCall(unsigned C);
  void endWorker(unsigned C, int Status);

  BreakTable &Breaks;
  /// The watches found changed since the contexts last moved.
  llvm::SmallVector<unsigned, 2> ChangedWatches;
};

} // namespace ipu

#endif // IPU_ACCESS_CONTROL_EXAMINER_H
