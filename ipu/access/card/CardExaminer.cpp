//===-- CardExaminer.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/card/CardExaminer.h"
#include "ipu/access/card/LoopAccesses.h"
#include "ipu/arch/Registers.h"

using namespace ipu;
using namespace llvm;

uint32_t CardExaminer::endIteration(unsigned C) {
  RepeatLoop Loop = State.Loops.loop(C);
  State.Loops.advance(C, 1);
  if (!State.Loops.has(C))
    return Loop.End;
  Link.Debug.writeControl(C, scsr::PC, Loop.First);
  return Loop.First;
}

/// The chip counts only what is left of a loop. The total is in the `rpt`, or
/// in its register if the body leaves that alone.
void CardExaminer::findIterationOfFault(unsigned C) {
  if (C == SupervisorContext || State.Loops.has(C))
    return;
  std::optional<RepeatLoop> Loop =
      findLoopAround(*Link.Program, State.Contexts[C].PC);
  if (!Loop)
    return;
  Instruction Repeat = *decode(getCodeWord(*Link.Program, Loop->Head));
  uint32_t Count = Repeat.Operands[0];
  if (Repeat.opcode() == Opcode::RPT_mz) {
    if (writesMain(*Link.Program, *Loop, Count))
      return;
    Count = Link.Debug.readMain(C, Count);
  }
  uint32_t Left = Link.Debug.readControl(C, wcsr::REPEAT_COUNT);
  if (Left && Left <= Count)
    State.Loops.enter(C, *Loop, {Count - Left + 1, Count});
}

void CardExaminer::updateLoop(unsigned C) {
  TrackedContext &X = State.Contexts[C];
  if (X.State == ContextState::ExceptedFault)
    return findIterationOfFault(C);
  if (X.State != ContextState::ExceptedDebug || !State.Loops.isAtEnd(C, X.PC))
    return;
  // Whatever stopped it here has yet to be reached, or will stop it again.
  X.PC = endIteration(C);
  X.Type = Exception::RBRK;
}

void CardExaminer::explain(unsigned C) {
  TrackedContext &X = State.Contexts[C];
  if (X.State == ContextState::ExceptedDebug && X.Type == Exception::DBRK &&
      Breaks.dataBreak())
    X.BeforeStore = true;
  else
    Examiner::explain(C);
}

bool CardExaminer::isAtOurBreak(unsigned C) const {
  const TrackedContext &X = State.Contexts[C];
  if (X.Type == Exception::PBRK0)
    return Breaks.isPlanted(X.PC);
  return X.Type == Exception::IBRK && Breaks.hasBreakpoint(X.PC);
}
