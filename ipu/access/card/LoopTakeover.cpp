//===-- LoopTakeover.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/card/LoopTakeover.h"
#include "ipu/access/card/LoopAccesses.h"
#include "ipu/arch/Registers.h"

using namespace ipu;
using namespace llvm;

/// The most that the immediate of a `rpt` can count.
static uint32_t getLargestImmediateCount() {
  return maxUIntN(getForm(Opcode::RPT_zz).Operands[0].width());
}

static uint32_t encodeRepeat(const RepeatLoop &Loop, uint32_t Count) {
  return encode(Opcode::RPT_zz, {Count, Loop.size() - 1});
}

bool LoopTakeover::takeOver(unsigned C, const RepeatLoop &Loop) {
  bool StepsIn = (State.Plan.Step & ~State.Plan.WholeLoops) >> C & 1;
  if (!StepsIn && !Breaks.hasHiddenTrap(Loop.Head))
    return false;

  // The user may have changed the instruction.
  uint32_t Word = Breaks.readWord(Loop.Head);
  if (!isRepeat(Word) || decode(Word)->Operands[1] != Loop.size() - 1)
    return false;
  uint32_t Count = decode(Word)->Operands[0];
  if (hasOpcode(Word, Opcode::RPT_mz))
    Count = Link.Debug.readMain(C, Count);
  if (!Count || !isUIntN(Link.Arch.RepeatCountBits, Count))
    return false;
  // Stepping over a loop holds the other workers. A long one is better handed
  // back to all of them together.
  bool HoldsOthers =
      Count * Loop.size() >= FewestToHandBack &&
      popcount(State.liveContexts() & State.runningContexts() & WorkerBits) > 1;
  if (!StepsIn && !HoldsOthers && countQuietIterations(C, Loop, Count) == Count)
    return false;

  // An empty loop takes the same slot, runs the other half of the bundle, and
  // sets $REPEAT_FIRST and $REPEAT_END.
  Breaks.whileReplaced(Loop.Head, encodeRepeat(Loop, 0) | (Word & BundleBit),
                       [&] { Link.Debug.step(C); });
  if (Link.Debug.state(C) == ContextState::ExceptedDebug) {
    State.Loops.enter(C, Loop, {1, Count});
    Link.Debug.writeControl(C, scsr::PC, Loop.First);
  }
  State.Contexts[C].Examined = false;
  Exceptions.examineAll();
  return true;
}

bool LoopTakeover::repeatWithoutStopping(unsigned C) {
  if (State.Loops.position(C).left() < 2 ||
      !State.Loops.isAtEnd(C, Link.Debug.readControl(C, scsr::PC)))
    return false;
  Exceptions.endIteration(C);
  Link.Debug.release(1u << C);
  return true;
}

/// How many of the \p Count iterations that \p C is about to start are sure to
/// meet no break.
uint32_t LoopTakeover::countQuietIterations(unsigned C, const RepeatLoop &Loop,
                                            uint32_t Count) {
  if (Breaks.hasBreakpointIn(Loop))
    return 0;
  return countIterationsBeforeAccess(
      *Link.Program, Loop, Count, Breaks.watches(),
      [&](unsigned M) { return Link.Debug.readMain(C, M); });
}

/// Has the chip run \p Count iterations for workers at the top of one loop.
void LoopTakeover::repeatOnChip(unsigned Mask, uint32_t Count) {
  RepeatLoop Loop = State.Loops.loop(countr_zero(Mask));
  uint32_t Before = Loop.First - 4;
  for (unsigned C : contextsIn(Mask))
    Link.Debug.writeControl(C, scsr::PC, Before);
  Breaks.whileReplaced(Before, encodeRepeat(Loop, Count),
                       [&] { Link.Debug.stepTogether(Mask); });
  for (unsigned C : contextsIn(Mask)) {
    // The last is counted on examining it. A fault leaves more undone.
    State.Loops.advance(
        C, Count - std::max(Link.Debug.readControl(C, wcsr::REPEAT_COUNT), 1u));
    State.Contexts[C].Examined = false;
  }
  Exceptions.examineAll();
}

void LoopTakeover::handBack(unsigned Mask, uint32_t Fewest,
                            function_ref<void(unsigned)> StepEach) {
  auto CanGoOn = [&] { return !State.hasReason() && !Link.Debug.hasFailed(); };
  while ((Mask &= State.Loops.contexts()) && CanGoOn()) {
    RepeatLoop Loop = State.Loops.loop(countr_zero(Mask));
    unsigned Group = 0, Behind = 0;
    for (unsigned C : contextsIn(Mask)) {
      if (State.Loops.loop(C).Head != Loop.Head)
        continue;
      if (Breaks.hasBreakpointIn(Loop) ||
          State.Loops.position(C).left() * Loop.size() < Fewest)
        Mask &= ~(1u << C);
      else
        (State.Contexts[C].PC == Loop.First ? Group : Behind) |= 1u << C;
    }
    if (Behind) {
      StepEach(Behind);
      continue;
    }

    uint32_t Count = getLargestImmediateCount();
    for (unsigned C : contextsIn(Group)) {
      uint32_t Quiet = countQuietIterations(
          C, Loop,
          std::min(State.Loops.position(C).left(), getLargestImmediateCount()));
      if (Quiet * Loop.size() < Fewest)
        Mask &= ~(1u << C);
      else
        Count = std::min(Count, Quiet);
    }
    if (Group & Mask)
      repeatOnChip(Group & Mask, Count);
  }
}
