//===-- Operations.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CHECK_OPERATIONS_H
#define IPU_SIM_CHECK_OPERATIONS_H

// What each instruction means to the checkers, worked out once from its name
// and operands.

#include "ipu/sim/core/Code.h"
#include "llvm/ADT/SmallVector.h"

namespace ipu::sim {

/// Values or shadows, laid out as Context::Regs.
using RegisterValues = decltype(Context::Regs);

struct Operation {
  enum RoleKind : uint8_t {
    /// Only changes registers.
    Compute,
    Memory,
    /// Its first operand decides where it goes.
    Branch,
    Call,
    Jump,
    Launch,
    Exit,
    Sync,
    Trap,
    Get,
  };

  enum AddressMode : uint8_t {
    /// Base, delta and a scaled offset.
    Offset,
    /// Base and delta, which then steps.
    Step,
    ShortOffset,
    ShortStep,
    /// Takes its addresses from a packed pair.
    Pace,
    DeltaList,
    DenseAndSparse,
    Weights,
  };

  /// What a narrow load does with the rest of its register.
  enum Widening : uint8_t { Zero, Sign, Broadcast };

  /// How the bits of its result depend on those of its operands.
  enum FlowKind : uint8_t {
    /// They do not, or it has no result.
    Fresh,
    Permute,
    And,
    AndNot,
    Or,
    Xor,
    /// Keeps or inverts each bit of its first operand.
    Copy,
    Add,
    Subtract,
    Multiply,
    Min,
    Max,
    Abs,
    ShiftLeft,
    ShiftRight,
    ShiftSigned,
    Equal,
    LessSigned,
    LessUnsigned,
    LeadingZeros,
    CountBits,
    Select,
    /// Each lane of the result depends on some lanes of the operands.
    Lanes,
    /// Goes through the accumulators.
    Accumulate,
    /// May clear them.
    PutUpper,
  };

  /// The numbers in a floating-point instruction.
  struct Shape {
    /// The bits of an element of each operand, or 0 if it holds no floats.
    std::array<uint8_t, MaxOperands> Bits{};
    /// The lanes of its result, and how many input lanes go into each.
    uint8_t NumLanes = 1, Fold = 1;
    /// Its last operand applies to every lane.
    bool SharesLast = false;
  };

  RoleKind Role = Compute;
  FlowKind Flow = Fresh;
  AddressMode Mode = Offset;
  Widening Widen = Zero;
  /// Of its access, or of the one that differs between forms.
  uint8_t Size = 0;
  bool IsStore = false;
  /// Whether it can make a number that is not ordinary.
  bool MakesFloats = false;
  /// For each operand, a bit for each register.
  std::array<uint8_t, 4> Registers{};
  /// The last operand of a load or store, if that is a constant.
  std::optional<OperandInfo> Constant;
  Shape Floats;
  const InstructionForm *Form = nullptr;

  /// By opcode.
  static const std::array<Operation, NumOpcodes> &all();

  /// The places in Context::Regs that \p I reads or writes, as a mask.
  uint32_t getPlaces(const Op &I) const {
    uint32_t Places = 0;
    for (unsigned N = 0; N != Registers.size(); ++N)
      Places |= uint32_t(Registers[N]) << I.Source[N];
    return Places;
  }
};

struct Access {
  uint32_t Address;
  uint8_t Size;
  bool IsStore;
  /// The first register that it fills or stores.
  uint8_t Place;
  Operation::Widening Widen;
};
using Accesses = llvm::SmallVector<Access, 3>;

/// The one access of an instruction in the mode Offset or Step.
LLVM_ATTRIBUTE_ALWAYS_INLINE Access getPlainAccess(const Operation &O,
                                                   const Op &I,
                                                   const RegisterValues &Regs) {
  uint32_t Address = Regs[I.Source[1]] + Regs[I.Source[2]];
  if (O.Mode == Operation::Offset)
    Address +=
        O.Size * (O.Constant ? O.Constant->extract(I.Word) : Regs[I.Source[3]]);
  return {Address, O.Size, O.IsStore,
          O.IsStore ? I.Source[0] : I.Destination[0], O.Widen};
}

/// What \p I, whose role is Memory, would access. Its loads come first.
Accesses getAccesses(const Tile &T, const Operation &O, const Op &I,
                     const RegisterValues &Regs);

/// Runs \p I, which only changes registers, on a context that is no part of
/// \p T. Returns the place of its result, or nothing if it has failed.
std::optional<unsigned> simulate(Tile &T, Context &Scratch, const Op &I);

} // namespace ipu::sim

#endif // IPU_SIM_CHECK_OPERATIONS_H
