//===-- FunctionCalls.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CONTROL_FUNCTIONCALLS_H
#define IPU_ACCESS_CONTROL_FUNCTIONCALLS_H

#include "ipu/access/control/BreakTable.h"
#include "ipu/access/control/TileRegisters.h"

namespace ipu {

/// Keeps the program from noticing a function that runs for the debugger.
///
/// Between begin() and end(), the debugger points a context at the function and
/// resumes with IsCall until that returns to the entry point. A call can stop
/// on the way, and another can begin there.
class FunctionCalls {
public:
  FunctionCalls(TileLink &Link, RunState &State, BreakTable &Breaks,
                TileRegisters &Registers)
      : Link(Link), State(State), Breaks(Breaks), Registers(Registers) {}
  virtual ~FunctionCalls() = default;

  void begin(unsigned Caller);
  bool isUnderWay() const { return !Calls.empty(); }
  /// Whether the innermost call is that of \p Caller.
  bool isCalling(unsigned Caller) const {
    return isUnderWay() && Calls.back().Caller == Caller;
  }
  /// Ends the innermost call. If \p Undo, it takes back all that it can of what
  /// the call has done.
  void end(bool Undo);
  /// Does for a debugger that has gone what it would have done: ends every
  /// call, and gives each caller its registers back.
  void unwindAll();
  /// The tile is somewhere else in its history.
  void forget() { Calls.clear(); }

  /// These bracket every run of the tile. A call's plan loses the contexts that
  /// must stay held.
  void willRun();
  void didRun();
  /// Stops a call whose next instruction would involve the rest of the program.
  void checkNextInstruction();

protected:
  struct OldWord {
    uint32_t Address, Word;
  };
  using Rollback = std::function<void()>;

  /// Returns what makes the contexts as they are now, even after a fault, or
  /// null if the device cannot do that.
  virtual Rollback prepareRollback(unsigned Caller) { return nullptr; }
  /// These bracket each stretch of a call. The second returns what memory held
  /// where that has changed it, if the device can tell.
  virtual void stopClock() {}
  virtual std::vector<OldWord> startClock() { return {}; }

  TileLink &Link;

private:
  struct Call {
    unsigned Caller;
    RunState Before;
    /// The caller's, in the order of writing them back.
    std::vector<std::pair<RegisterId, uint32_t>> Saved;
    Rollback RollBack;
    std::vector<OldWord> Overwritten = {};
    /// The program's time has passed since it began.
    bool HasJoinedProgram = false;
  };

  std::vector<std::pair<RegisterId, uint32_t>> saveRegisters(unsigned C);
  /// The contexts that were live before the innermost call, and stay held.
  unsigned getBystanders() const;
  void undo(const Call &Failed);

  RunState &State;
  BreakTable &Breaks;
  TileRegisters &Registers;
  /// The innermost is last.
  std::vector<Call> Calls;
  /// DBG_ECSR as it was before a call was resumed.
  uint32_t ControlBeforeCall = 0;
};

} // namespace ipu

#endif // IPU_ACCESS_CONTROL_FUNCTIONCALLS_H
