//===-- Region.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_JIT_REGION_H
#define IPU_SIM_JIT_REGION_H

// The unit of translation: instructions that have been seen to run, and the
// ways that they went. Any other way leaves the region.

#include "ipu/sim/core/CoreState.h"

namespace ipu::sim::jit {

/// Whether $FP_CTL leaves \p C to round as it does at first.
inline bool roundsToEven(const Context &C) {
  return !(C.Float.Control &
           (wcsr::FP_CTL_ESR.mask() | wcsr::FP_CTL_RND.mask()));
}

/// Where a context is, with all else that a translation takes as given.
class Place {
public:
  enum Mode {
    InWorker,
    RunsAhead,
    IsCounted,
    /// No other context runs, or has since this one began a narrow store.
    IsAlone,
    /// The one mode that an instruction in a burst can end.
    RoundsToEven,
  };

  /// The PC of \p C must be executable.
  Place(const CoreState &Core, const Context &C) : Key(C.PC / 4) {
    if (C.RepeatCount)
      Key |= uint64_t(C.RepeatFirst) << FirstShift | uint64_t(C.RepeatEnd)
                                                         << EndShift;
    set(InWorker, C.isWorker());
    set(RunsAhead, Core.Accesses.isOn());
    set(IsCounted, bool(Core.Profile.Counts));
    set(IsAlone, Core.runsAlone(C) && !C.OpenMerges);
    set(RoundsToEven, roundsToEven(C));
  }

  uint32_t getPC() const { return getField(0, FirstShift) * 4; }
  /// The bounds of the `rpt` body that is being repeated, or 0.
  uint32_t getRepeatFirst() const { return getField(FirstShift, EndShift); }
  uint32_t getRepeatEnd() const { return getField(EndShift, ModeShift); }
  bool has(Mode M) const { return Key >> (ModeShift + M) & 1; }
  bool hasModesOf(Place Other) const {
    return Key >> ModeShift == Other.Key >> ModeShift;
  }

  uint64_t getKey() const { return Key; }
  bool operator==(Place Other) const { return Key == Other.Key; }

private:
  static constexpr unsigned FirstShift = 18, EndShift = FirstShift + 20,
                            ModeShift = EndShift + 20;
  void set(Mode M, bool Holds) { Key |= uint64_t(Holds) << (ModeShift + M); }
  uint32_t getField(unsigned Begin, unsigned End) const {
    return Key >> Begin & ((1 << (End - Begin)) - 1);
  }

  uint64_t Key;
};

constexpr uint32_t StackAlignment = 8;

/// An instruction or a bundle, as it was decoded.
struct Step {
  /// Copies \p I, which is in a page of Ops.
  Step(Place Where, const Op *I);

  bool isBundle() const { return Ops[0].Kind != Op::Single; }
  uint32_t getEnd() const { return Where.getPC() + getIssueSize(Ops[0].Word); }
  /// Whether \p Mem would run just this, with no break before it.
  bool matches(Memory &Mem) const;

  Place Where;
  /// As many as its handlers read.
  std::array<Op, 3> Ops;
  /// The interpreter's definitions of its main and auxiliary halves.
  std::array<Handler, 2> Halves{};
  std::optional<Guarding> Guard;
  /// Naming this itself would link the whole simulator into the compiler.
  decltype(&InstructionCounter::jumpSlowly) CountSlowly;
  /// The fewest bytes that there have been from $sp to the end of its page, or
  /// 0 if it has been misaligned.
  uint32_t RoomAboveSP = PageSize;
};

struct Region {
  struct Edge {
    /// The index of a block.
    unsigned To;
    uint32_t Count;
  };
  /// Steps that each had one successor, but for the last.
  struct Block {
    std::vector<Step> Steps;
    llvm::SmallVector<Edge, 2> Edges;
    /// How often the last step left the region.
    uint32_t Exits = 0;
    bool IsEntry = false;

    Place getPlace() const { return Steps.front().Where; }
  };

  std::vector<Block> Blocks;
};

/// Translated code counts fuel and bundles in the two parts of one register.
constexpr unsigned BundleBits = 24;
/// A block counts its bundles before it knows whether the fuel suffices.
constexpr uint64_t MostFuel = (1 << BundleBits) / 2;

/// Starts at the entry of a region that has the index \p Entry, and issues up
/// to \p Fuel instructions. Returns the fuel that is left, with the context's
/// PC at what comes next. It leaves to the interpreter any instruction that
/// cannot simply retire, and any block for which the fuel does not suffice.
/// \p Fuel must not exceed MostFuel.
using RegionCode = uint64_t (*)(Tile &, Context &, uint64_t Fuel,
                                unsigned Entry);

} // namespace ipu::sim::jit

#endif // IPU_SIM_JIT_REGION_H
