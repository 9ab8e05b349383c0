//===-- TileLoops.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The part of TileControl for `rpt` loops. A simulator stops in them as it does
// anywhere. A card cannot resume from there, so its loops are taken over:
//
//          { rpt $m2, 1 ; aux }    runs as `{ rpt 0, 1 ; aux }`
//   First: { ... }                 the PC is moved here, $m2 times
//          { ... }
//   End:   ...                     holds a trap meanwhile
//
// Iterations in which nothing can stop are handed back to a real `rpt`, which
// is put just before the body for one step.

#include "ipu/access/control/LoopAccesses.h"
#include "ipu/access/control/TileControl.h"
#include "ipu/arch/Registers.h"
#include "ipu/sim/history/DeviceHistory.h"
#include "ipu/sim/pod/Simulator.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Endian.h"

using namespace ipu;
using namespace llvm;

static auto contextsIn(unsigned Mask) {
  return make_filter_range(seq(NumContexts),
                           [Mask](unsigned C) { return Mask >> C & 1; });
}

/// The most that the immediate of a `rpt` can count.
static uint32_t getLargestImmediateCount() {
  return maxUIntN(getForm(Opcode::RPT_zz).Operands[0].width());
}

static uint32_t encodeRepeat(const RepeatLoop &Loop, uint32_t Count) {
  return encode(Opcode::RPT_zz, {Count, Loop.size() - 1});
}

/// Asks a simulator where \p C is.
void TileControl::readLoop(unsigned C) {
  LoopPosition Where = Link.Sim->getHistory().getLoop(Link.Number, C);
  if (!Where)
    return Loops.leave(C);
  uint32_t First = readControl(C, wcsr::REPEAT_FIRST);
  Loops.enter(C, {First - 4, First, readControl(C, wcsr::REPEAT_END)}, Where);
}

/// A simulator needs a trap only to end a step over a whole loop.
void TileControl::trapLoopEnds() {
  Breaks.setIterationTraps(
      Loops.ends(Link.Sim ? Plan.Step & Plan.WholeLoops : AllContexts));
}

void TileControl::movePC(unsigned C, uint32_t PC) {
  Link.Debug.writeRegister(C, {RegisterId::Control, scsr::PC}, PC);
}

unsigned TileControl::runningContexts() const {
  return Plan.Run | (Plan.Step & Plan.WholeLoops & Loops.contexts());
}

/// Steps \p C over the `rpt` of \p Loop and into its body, if anything asks for
/// that. Returns false, having done nothing, if the chip is to run the loop.
bool TileControl::takeOver(unsigned C, const RepeatLoop &Loop) {
  bool StepsIn = (Plan.Step & ~Plan.WholeLoops) >> C & 1;
  if (!StepsIn && !Breaks.hasHiddenTrap(Loop.Head))
    return false;

  // The user may have changed the instruction.
  uint32_t Word =
      support::endian::read32le(Breaks.readMemory(Loop.Head, 4).data());
  if (!isRepeat(Word) || decode(Word)->Operands[1] != Loop.size() - 1)
    return false;
  uint32_t Count = decode(Word)->Operands[0];
  if (hasOpcode(Word, Opcode::RPT_mz))
    Count = Link.Debug.readMain(C, Count);
  if (!Count || !isUIntN(Link.Arch.RepeatCountBits, Count))
    return false;
  // Stepping over a loop holds the other workers. A long one is better handed
  // back to all of them together.
  bool HoldsOthers = Count * Loop.size() >= FewestToHandBack &&
                     popcount(liveContexts() & runningContexts() & ~1u) > 1;
  if (!StepsIn && !HoldsOthers && countQuietIterations(C, Loop, Count) == Count)
    return false;

  // An empty loop takes the same slot, runs the other half of the bundle, and
  // sets $REPEAT_FIRST and $REPEAT_END.
  Breaks.whileReplaced(Loop.Head, encodeRepeat(Loop, 0) | (Word & BundleBit),
                       [&] { Link.Debug.step(C); });
  if (Link.Debug.state(C) == ContextState::ExceptedDebug) {
    Loops.enter(C, Loop, {1, Count});
    movePC(C, Loop.First);
  }
  Contexts[C].Examined = false;
  examineAll();
  return true;
}

/// The chip counts only what is left of a loop. The total is in the `rpt`, or
/// in its register if the body leaves that alone.
void TileControl::findIterationOfFault(unsigned C) {
  if (Link.Sim || C == SupervisorContext || Loops.has(C))
    return;
  std::optional<RepeatLoop> Loop =
      findLoopAround(*Link.Program, Contexts[C].PC);
  if (!Loop)
    return;
  Instruction Repeat = *decode(getCodeWord(*Link.Program, Loop->Head));
  uint32_t Count = Repeat.Operands[0];
  if (Repeat.opcode() == Opcode::RPT_mz) {
    if (writesMain(*Link.Program, *Loop, Count))
      return;
    Count = Link.Debug.readMain(C, Count);
  }
  if (uint32_t Left = readControl(C, wcsr::REPEAT_COUNT); Left && Left <= Count)
    Loops.enter(C, *Loop, {Count - Left + 1, Count});
}

/// \p C is at the end of its loop's body. Returns where it now is.
uint32_t TileControl::endIteration(unsigned C) {
  RepeatLoop Loop = Loops.loop(C);
  Loops.advance(C, 1);
  if (!Loops.has(C))
    return Loop.End;
  movePC(C, Loop.First);
  return Loop.First;
}

/// Sends a running worker round its loop again, if that is all it stopped for.
bool TileControl::repeatWithoutStopping(unsigned C) {
  if (Loops.position(C).left() < 2 ||
      !Loops.isAtEnd(C, readControl(C, scsr::PC)))
    return false;
  endIteration(C);
  Link.Debug.release(1u << C);
  return true;
}

/// How many of the \p Count iterations that \p C is about to start are sure to
/// meet no break.
uint32_t TileControl::countQuietIterations(unsigned C, const RepeatLoop &Loop,
                                           uint32_t Count) {
  if (Breaks.hasBreakpointIn(Loop))
    return 0;
  std::vector<Watch> Watches = Breaks.watches();
  return countIterationsBeforeAccess(
      *Link.Program, Loop, Count, Watches,
      [&](unsigned M) { return Link.Debug.readMain(C, M); });
}

/// Has the chip run \p Count iterations for workers at the top of one loop.
void TileControl::repeatOnChip(unsigned Mask, uint32_t Count) {
  RepeatLoop Loop = Loops.loop(countr_zero(Mask));
  uint32_t Before = Loop.First - 4;
  for (unsigned C : contextsIn(Mask))
    movePC(C, Before);
  Breaks.whileReplaced(Before, encodeRepeat(Loop, Count),
                       [&] { Link.Debug.stepTogether(Mask); });
  for (unsigned C : contextsIn(Mask)) {
    // The last is counted on examining it. A fault leaves more undone.
    Loops.advance(C, Count - std::max(readControl(C, wcsr::REPEAT_COUNT), 1u));
    Contexts[C].Examined = false;
  }
  examineAll();
}

/// Hands back to the chip each quiet stretch of at least \p Fewest bundles that
/// lies before a worker in \p Mask. Workers in one loop go together.
void TileControl::handBack(unsigned Mask, uint32_t Fewest) {
  if (Link.Sim)
    return;
  auto CanGoOn = [&] { return !hasReason() && !Link.Debug.hasFailed(); };
  while ((Mask &= Loops.contexts()) && CanGoOn()) {
    RepeatLoop Loop = Loops.loop(countr_zero(Mask));
    unsigned Group = 0, Behind = 0;
    for (unsigned C : contextsIn(Mask)) {
      if (Loops.loop(C).Head != Loop.Head)
        continue;
      if (Breaks.hasBreakpointIn(Loop) ||
          Loops.position(C).left() * Loop.size() < Fewest)
        Mask &= ~(1u << C);
      else
        (Contexts[C].PC == Loop.First ? Group : Behind) |= 1u << C;
    }
    if (Behind) {
      stepEach(Behind, /*EvenIfFree=*/true);
      continue;
    }

    uint32_t Count = getLargestImmediateCount();
    for (unsigned C : contextsIn(Group)) {
      uint32_t Quiet = countQuietIterations(
          C, Loop,
          std::min(Loops.position(C).left(), getLargestImmediateCount()));
      if (Quiet * Loop.size() < Fewest)
        Mask &= ~(1u << C);
      else
        Count = std::min(Count, Quiet);
    }
    if (Group & Mask)
      repeatOnChip(Group & Mask, Count);
  }
}

void TileControl::finishLoops() {
  if (Link.Sim || !Loops.contexts() || ExitStatus ||
      hasReason(StopReason::Fault))
    return;
  RunPlan Held{/*Run=*/0};
  Held.StopAtSystemCalls = true;
  resume(Held);
  handBack(AllContexts, /*Fewest=*/1);
  interrupt();
  trapLoopEnds();
}

uint32_t TileControl::readRegister(unsigned C, RegisterId Reg) {
  LoopPosition Where = Loops.position(C);
  if (Reg.In == RegisterId::Loop)
    return Reg.Index == RegisterId::Iteration ? Where.Iteration : Where.pack();
  if (Reg.In == RegisterId::Weight)
    return Link.Sim->getWeights(Link.Number)[Reg.Index / 2] >>
           (Reg.Index % 2 * 32);

  uint32_t Value = Link.Debug.readRegister(C, Reg);
  if (!Where || Reg.In != RegisterId::Control)
    return Value;
  if (Reg.Index == wcsr::REPEAT_COUNT)
    return Where.left();
  if (Reg.Index == wcsr::WSR &&
      Contexts[C].State == ContextState::ExceptedFault)
    return Value | wcsr::WSR_ERPT.mask();
  return Value;
}

/// The program's file does not show a loop that was copied into place.
std::optional<RepeatLoop> TileControl::findLoopOf(unsigned C) const {
  if (Loops.loop(C).contains(Contexts[C].PC))
    return Loops.loop(C);
  return findLoopAround(*Link.Program, Contexts[C].PC);
}

Error TileControl::checkPosition(unsigned C, LoopPosition Where) const {
  if (!Where)
    return Error::success();
  if (C == SupervisorContext ||
      Contexts[C].State != ContextState::ExceptedDebug || !findLoopOf(C))
    return makeError("{0} is not stopped in the body of a rpt loop",
                     getContextName(C));
  if (Where.Iteration > Where.Count)
    return makeError("a loop has no {0}", Where.describe());
  return Error::success();
}

void TileControl::setPosition(unsigned C, LoopPosition Where) {
  if (Where)
    Loops.enter(C, *findLoopOf(C), Where);
  else
    Loops.leave(C);
  if (Link.Sim)
    Link.Sim->getHistory().setLoop(Link.Number, C, Where, Loops.loop(C).First,
                                   Loops.loop(C).End);
}
