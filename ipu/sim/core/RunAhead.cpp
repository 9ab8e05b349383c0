//===-- RunAhead.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Contexts can tell each other's progress only through memory that they share.
// So for a window of cycles, each in turn issues all of its instructions at
// once, while an AccessLog notes the words that it uses.
//
// If no word was stored by one context and used by another, any order gives the
// same result, and the window stands. Otherwise it is taken back, and run slot
// by slot. It is also taken back if one context stops before the end, and is
// then run again up to that cycle.

#include "ipu/sim/core/RunAhead.h"
#include "ipu/sim/core/Tile.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

namespace {
/// The slots of one context, from a given cycle on.
class Slots {
public:
  Slots(const Tile &T, const Context &C) : Begin(T.Cycle) {
    for (unsigned Offset = 0; Offset != NumWorkers; ++Offset)
      if (T.getSlotOwner((Begin + Offset) % NumWorkers) == C.Id)
        Offsets[PerRound++] = Offset;
  }

  uint64_t countBefore(uint64_t End) const {
    uint64_t Count = (End - Begin) / NumWorkers * PerRound;
    for (unsigned Offset : ArrayRef(Offsets.data(), PerRound))
      Count += Offset < (End - Begin) % NumWorkers;
    return Count;
  }
  uint64_t getCycle(uint64_t Index) const {
    return Begin + Index / PerRound * NumWorkers + Offsets[Index % PerRound];
  }

private:
  uint64_t Begin;
  std::array<uint8_t, NumWorkers> Offsets;
  unsigned PerRound = 0;
};

/// All that a burst can change, except for memory.
class Checkpoint {
public:
  explicit Checkpoint(Tile &T)
      : Contexts(T.Contexts), Retired(T.Retired), Warnings(T.Warnings.size()) {
    if (T.Profile.Counts)
      T.Profile.Counts.checkpoint();
  }

  void restore(Tile &T) const {
    T.Accesses.undoStores(T.Mem);
    T.Contexts = Contexts;
    T.Retired = Retired;
    T.Warnings.truncate(Warnings);
    if (T.Profile.Counts)
      T.Profile.Counts.rollBack();
  }

private:
  std::array<Context, NumContexts> Contexts;
  uint64_t Retired;
  size_t Warnings;
};

struct Attempt {
  /// The cycle of the first instruction that was not issued.
  uint64_t End;
  /// The latest cycle up to which any context has gone. Even an instruction
  /// that is refused there may have had its guard's effect.
  uint64_t Furthest = 0;
};
} // namespace

static Attempt runStretches(Tile &T, unsigned Ready, uint64_t End) {
  Attempt Result{End};
  T.Accesses.begin();
  // In the order of their slots, the first of equals to stop comes first.
  for (unsigned Offset = 0; Ready; ++Offset) {
    Context &C = T.Contexts[T.getSlotOwner((T.Cycle + Offset) % NumWorkers)];
    if (!(Ready & C.mask()))
      continue;
    Ready &= ~C.mask();
    Slots Own(T, C);
    uint64_t Fuel = Own.countBefore(Result.End);
    T.Accesses.select(C.Id);
    uint64_t Issued = Fuel - T.runStretch(C, Fuel);
    T.Retired += Issued;
    uint64_t Reached = 0;
    if (Issued != Fuel)
      Reached = Result.End = Own.getCycle(Issued);
    else if (Issued)
      Reached = Own.getCycle(Issued - 1) + 1;
    Result.Furthest = std::max(Result.Furthest, Reached);
  }
  T.Accesses.end();
  return Result;
}

bool RunAhead::runWindow(Tile &T, unsigned Ready, uint64_t End) {
  constexpr uint64_t LongestPause = 1 << 16;
  Checkpoint Start(T);
  Attempt Result = runStretches(T, Ready, End);
  if (T.Accesses.hasConflict()) {
    Start.restore(T);
    if (AccessLog::forgetOldMarks())
      return true;
    Window = std::max(Window / 4, LeastWindow);
    Pause = std::min(2 * Pause, LongestPause);
    PauseEnd = T.Cycle + LeastWindow + Pause;
    return true;
  }

  // A part of a window has no conflict that the whole has not.
  while (Result.Furthest > Result.End) {
    Start.restore(T);
    Result = runStretches(T, Ready, Result.End);
  }
  T.Cycle = Result.End;
  if (Result.End == End) {
    Window = std::min(2 * Window, AccessLog::Capacity);
    Pause = std::max(Pause / 2, LeastPause);
    return true;
  }
  // What stops one worker, such as its exit, is soon to stop the others.
  Window = std::max(Window / 2, LeastWindow);
  PauseEnd = T.Cycle + LeastPause;
  return false;
}

void RunAhead::run(Tile &T, unsigned Ready, uint64_t Limit) {
  // A debugger's call puts the clock back.
  if (PauseEnd > T.Cycle + LeastWindow + Pause)
    PauseEnd = 0;
  for (bool GoesOn = true; GoesOn && T.Cycle != Limit;) {
    if (Limit - T.Cycle < LeastPause)
      GoesOn = T.runInTurn(Ready, Limit);
    else if (T.Cycle < PauseEnd)
      GoesOn = T.runInTurn(Ready, std::min(Limit, PauseEnd));
    else
      GoesOn = runWindow(T, Ready, std::min(Limit, T.Cycle + Window));
  }
}
