//===-- Guards.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_GUARD_GUARDS_H
#define IPU_SIM_GUARD_GUARDS_H

// A guard stops a context before an instruction that a chip would let spoil the
// result in silence. Guards are always on, so they are put on only the few
// instructions that need one, when those are decoded.
//
// Each has a quick test, which mostly lets the instruction pass, and a full
// check, which returns false if it must not retire.

#include "ipu/sim/core/Tile.h"
#include "llvm/Support/Endian.h"

namespace ipu::sim {

/// Guards the instructions of \p Ops, which have been decoded from the image.
void placeGuards(const GuardMap &Map, llvm::MutableArrayRef<Op> Ops);

/// What the debugger writes is no other context's store, so a merge that is
/// under way may undo it.
void noteDebuggerWrite(Tile &T, uint32_t Address, uint32_t Word);
/// The same for many words, which are in memory already.
void noteDebuggerWrites(Tile &T, Image::Range Words);

namespace guard {

/// Any move of $sp that grows the stack.
struct Growth {
  static bool passQuickly(const Tile &, const Context &, const Op &) {
    return false;
  }
  static bool check(Tile &T, Context &C, const Op &I);
};

/// The usual one, which adds a constant.
struct Push : Growth {
  static bool passQuickly(const Tile &, const Context &C, const Op &I) {
    return int32_t(C.Regs[I.Source[1]] + int16_t(I.Word)) > C.StackFloor;
  }
};

/// The load of a Merge, which notes the word that it finds.
struct MergeLoad {
  static bool passQuickly(const Tile &T, const Context &C, const Op &) {
    // An earlier load, whose store was skipped, has to be replaced.
    return T.runsAlone(C) && !C.OpenMerges;
  }
  static bool check(Tile &T, Context &C, const Op &I);
};

/// Its store, which compares that word with memory.
struct MergeStore {
  static bool passQuickly(const Tile &, const Context &C, const Op &) {
    return !C.OpenMerges;
  }
  static bool check(Tile &T, Context &C, const Op &I);
};

// The same two in the runtime's routines, which have the word's address in $m2.
// Most narrow stores come here, so their quick tests do the usual work.

/// The bit of Context::OpenMerges for a routine's load.
constexpr unsigned RoutineMerge = 2;

struct RoutineLoad {
  static bool passQuickly(Tile &T, Context &C, const Op &I) {
    if (T.runsAlone(C))
      return true;
    const uint8_t *Bytes = T.Mem.findReadable<4>(C.Regs[2]);
    if (!Bytes)
      return false;
    C.MergeLoads[1] = {C.Regs[2], llvm::support::endian::read32le(Bytes), I.PC};
    C.OpenMerges |= RoutineMerge;
    return true;
  }
  static bool check(Tile &T, Context &C, const Op &I);
};

struct RoutineStore : MergeStore {
  static bool passQuickly(Tile &T, Context &C, const Op &) {
    if (C.OpenMerges != RoutineMerge)
      return !C.OpenMerges;
    uint32_t Address = C.Regs[2];
    const uint8_t *Bytes = T.Mem.findReadable<4>(Address);
    if (!Bytes ||
        llvm::support::endian::read32le(Bytes) != C.MergeLoads[1].Word)
      return false;
    C.OpenMerges = 0;
    C.noteNarrowStore({Address, C.Regs[3], C.Regs[mreg::LR] - 4});
    return true;
  }
};

/// A call through a pointer, which may lead to code of another mode.
template <bool FromWorkerCode> struct PointerCall {
  static bool passQuickly(const Tile &, const Context &, const Op &) {
    return false;
  }
  static bool check(Tile &T, Context &C, const Op &I);
};

using All = std::tuple<Growth, Push, MergeLoad, MergeStore, RoutineLoad,
                       RoutineStore, PointerCall<false>, PointerCall<true>>;

} // namespace guard

/// Puts \p Guard before the handler of \p I.
template <typename Guard> void addGuard(Op &I);

} // namespace ipu::sim

#endif // IPU_SIM_GUARD_GUARDS_H
