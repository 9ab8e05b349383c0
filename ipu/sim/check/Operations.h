//===-- Operations.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CHECK_OPERATIONS_H
#define IPU_SIM_CHECK_OPERATIONS_H

// What the checkers ask of each instruction, gathered once from its form.

#include "ipu/sim/core/Code.h"
#include "llvm/ADT/SmallVector.h"

namespace ipu::sim {

/// Values or shadows, laid out as Context::Regs.
using RegisterValues = decltype(Context::Regs);

/// Says which object a pointer was made for: see Provenance.h.
using Tag = uint32_t;

/// In a mask of places, two zero registers lend their bits. One stands for the
/// accumulators. The other marks a bundle that needs care while floating-point
/// flags trap.
constexpr unsigned AccumulatorPlace = Context::Sink - 1,
                   TrapsPlace = Context::Sink - 2;
static_assert(!(Context::WritablePlaces >> TrapsPlace));

struct Access {
  uint32_t Address;
  uint8_t Size;
  bool IsStore;
  /// The first register that it fills or stores.
  uint8_t Place;
  Widening Widen;
  Tag Pointer = 0;

  unsigned countWords() const { return (Size + 3) / 4; }
};
using Accesses = llvm::SmallVector<Access, 3>;

struct Operation {
  InstructionRole Role = InstructionRole::Compute;
  /// Whether it only computes or branches, and so matters only by its values.
  bool IsQuiet = false;
  /// Whether it has one access, from a base, a delta and an index or stride.
  bool IsPlainAccess = false;
  /// Whether it can change which calls are open, or the order among contexts.
  bool IsFollowed = false;
  /// Whether it can make a number that is not ordinary.
  bool MakesFloats = false;
  /// Whether it goes through the accumulators, or may clear them.
  bool UsesAccumulators = false;
  /// For each operand, a bit for each register. The other two leave out the
  /// operands that are not read, and not written.
  std::array<uint8_t, 4> Registers{}, Read{}, Written{};
  const InstructionForm *Form = nullptr;
  /// For each access of its form, unless that loads weights.
  std::array<Access (*)(const Op &, const RegisterValues &), 3> GetAccess{};

  /// By opcode.
  static const std::array<Operation, NumOpcodes> &all();

  /// Whether what it reads can only end up in other registers.
  bool onlyComputes() const { return Role <= InstructionRole::Accumulate; }

  /// The places in Context::Regs that \p I reads or writes, as a mask. Those
  /// that no instruction can change are left out.
  uint32_t getPlaces(const Op &I) const {
    return place(Registers, I) | uint32_t(UsesAccumulators) << AccumulatorPlace;
  }
  uint32_t getReadPlaces(const Op &I) const { return place(Read, I); }
  uint32_t getWrittenPlaces(const Op &I) const { return place(Written, I); }

private:
  static uint32_t place(const std::array<uint8_t, 4> &Masks, const Op &I) {
    uint32_t Places = 0;
    for (unsigned N = 0; N != Masks.size(); ++N)
      Places |= uint32_t(Masks[N]) << I.Source[N];
    return Places & Context::WritablePlaces;
  }
};

/// Whether the plain access \p I is based on $sp or $mworker_base.
inline bool isFromStack(const Op &I) {
  constexpr uint32_t Bases = 1 << mreg::SP | 1 << mreg::WorkerBase;
  return (Bases >> I.Source[1] | Bases >> I.Source[2]) & 1;
}

/// What \p I would access. Its loads come first.
Accesses getAccesses(const Tile &T, const Operation &O, const Op &I,
                     const RegisterValues &Regs);

/// Runs \p I, which only changes registers, on a context that is no part of
/// \p T. Returns the place of its result, or nothing if it has failed.
std::optional<unsigned> simulate(Tile &T, Context &Scratch, const Op &I);

} // namespace ipu::sim

#endif // IPU_SIM_CHECK_OPERATIONS_H
