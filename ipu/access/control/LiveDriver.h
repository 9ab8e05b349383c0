//===-- LiveDriver.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CONTROL_LIVEDRIVER_H
#define IPU_ACCESS_CONTROL_LIVEDRIVER_H

#include "ipu/access/control/Examiner.h"
#include "ipu/access/control/FunctionCalls.h"
#include "ipu/access/control/TileDriver.h"

namespace ipu {

/// What a card and a live simulator have in common: their contexts are stepped
/// and released through the debug interface.
class LiveDriver : public TileDriver {
public:
  bool serveWithoutStopping() override;
  void reexamine() override { Exceptions.examineAll(); }

protected:
  LiveDriver(TileLink &Link, RunState &State, BreakTable &Breaks,
             Examiner &Exceptions, FunctionCalls &Calls)
      : Link(Link), State(State), Exceptions(Exceptions), Breaks(Breaks),
        Calls(Calls) {}
  ~LiveDriver() = default;

  /// Makes the plan's steps, and takes what is to run past its breaks.
  void makeSteps();
  /// Steps the held contexts in \p Mask, one at a time. Unless \p EvenIfFree,
  /// it leaves out those that could be released where they are.
  void stepEach(unsigned Mask, bool EvenIfFree);
  /// Steps \p C, past any break that it must pass. That includes the data break
  /// if \p AllowStores.
  void step(unsigned C, bool AllowStores);
  /// Lets go the contexts that are to run.
  void release();

  /// Whether something that is not to be reported would stop \p C where it is.
  bool mustPass(unsigned C) const;

  /// Whether \p C has to be stepped before it can be released.
  virtual bool needsStep(unsigned C) const { return mustPass(C); }
  virtual void stepAlone(unsigned C) = 0;
  /// Sends a running context on from a trap that is the device's own business.
  virtual bool continueFromTrap(unsigned C) { return false; }

  TileLink &Link;
  RunState &State;
  Examiner &Exceptions;

private:
  enum class Service { NotNeeded, Given, NeedsStop };
  Service serveOnce();

  BreakTable &Breaks;
  FunctionCalls &Calls;
};

} // namespace ipu

#endif // IPU_ACCESS_CONTROL_LIVEDRIVER_H
