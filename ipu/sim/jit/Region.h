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

/// Where a context is, with all else that a translation takes as given.
class Place {
public:
  /// The PC of \p C must be executable.
  Place(const CoreState &Core, const Context &C)
      : Key(C.PC | uint64_t(C.isWorker()) << WorkerBit |
            uint64_t(Core.Accesses.isOn()) << RunsAheadBit |
            uint64_t(bool(Core.Profile.Counts)) << CountedBit) {
    if (C.RepeatCount)
      Key |= uint64_t(C.RepeatFirst) << Width | uint64_t(C.RepeatEnd)
                                                    << 2 * Width;
  }

  uint32_t getPC() const { return getField(0); }
  /// The bounds of the `rpt` body that is being repeated, or 0.
  uint32_t getRepeatFirst() const { return getField(1); }
  uint32_t getRepeatEnd() const { return getField(2); }
  bool isWorker() const { return Key >> WorkerBit & 1; }
  bool runsAhead() const { return Key >> RunsAheadBit & 1; }
  bool isCounted() const { return Key >> CountedBit & 1; }

  uint64_t getKey() const { return Key; }
  bool operator==(Place Other) const { return Key == Other.Key; }

private:
  static constexpr unsigned Width = 20, WorkerBit = 3 * Width,
                            RunsAheadBit = WorkerBit + 1,
                            CountedBit = WorkerBit + 2;
  uint32_t getField(unsigned N) const {
    return Key >> N * Width & ((1 << Width) - 1);
  }

  uint64_t Key;
};

constexpr uint32_t StackAlignment = 8;

/// An instruction or a bundle, as it was decoded.
struct Step {
  /// Copies \p I, which is in a page of Ops.
  Step(Place Where, const Op *I);

  bool isBundle() const { return Ops[0].Kind != Op::Single; }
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

/// Starts at the entry of a region that has the index \p Entry, and issues up
/// to \p Fuel instructions. Returns the fuel that is left, with the context's
/// PC at what comes next. It leaves to the interpreter any instruction that
/// cannot simply retire, and any block for which the fuel does not suffice.
using RegionCode = uint64_t (*)(Tile &, Context &, uint64_t Fuel,
                                unsigned Entry);

} // namespace ipu::sim::jit

#endif // IPU_SIM_JIT_REGION_H
