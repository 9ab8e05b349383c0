//===-- FunctionCalls.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CONTROL_FUNCTIONCALLS_H
#define IPU_ACCESS_CONTROL_FUNCTIONCALLS_H

#include "ipu/access/control/BreakTable.h"
#include "ipu/access/control/RunState.h"

namespace ipu {

/// Keeps the program from noticing a function that runs for the debugger. The
/// debugger moves a context's PC to the function, resumes with IsCall until
/// that returns to the entry point, and moves it back.
class FunctionCalls {
public:
  FunctionCalls(TileLink &Link, RunState &State, BreakTable &Breaks)
      : Link(Link), State(State), Breaks(Breaks) {}
  virtual ~FunctionCalls() = default;

  /// The debugger is about to move the PC of \p C.
  void willJump(unsigned C, uint32_t To);
  /// These bracket every run of the tile. A call's plan loses the contexts that
  /// must stay held.
  void willRun();
  void didRun();
  /// Stops a call whose next instruction would involve the rest of the program.
  void checkNextInstruction();
  /// The tile is somewhere else in its history.
  void forget();

protected:
  struct OldWord {
    uint32_t Address, Word;
  };

  /// These bracket each stretch of a call. The second adds what memory held
  /// where that has changed it, if the device can tell.
  virtual void stopClock() {}
  virtual void startClock(std::vector<OldWord> &Overwritten) {}

  TileLink &Link;

private:
  struct Jump {
    unsigned Context;
    uint32_t From;
  };
  struct Call {
    Jump Start;
    /// The other contexts that were live at its start. They stay held.
    unsigned Bystanders;
    std::vector<OldWord> Overwritten;
  };

  RunState &State;
  BreakTable &Breaks;
  /// Since the last resume.
  std::optional<Jump> LastJump;
  std::optional<Call> Calling;
  /// DBG_ECSR as it was before a call was resumed.
  uint32_t ControlBeforeCall = 0;
};

} // namespace ipu

#endif // IPU_ACCESS_CONTROL_FUNCTIONCALLS_H
