//===-- Accesses.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ARCH_ACCESSES_H
#define IPU_ARCH_ACCESSES_H

// Where a load or a store goes, from the `accesses` column of the instruction
// table. Callers know an instruction's operands in different ways, so each
// passes a function that reads them:
//
//   uint32_t Read(const OperandPart &Part, unsigned Register);
//
// It gives the whole constant or register that is operand Part.Operand.
// Register is 1 for the second of a pair, and otherwise 0.

#include "ipu/arch/PackedAddresses.h"

namespace ipu {

/// Stands where the number of an operand would.
constexpr uint8_t NoOperand = 0xff;

/// Some bits of an operand, multiplied by a constant.
struct OperandPart {
  uint8_t Operand;
  BitField Bits = {0, 32};
  uint8_t Scale = 1;

  constexpr uint32_t get(uint32_t Value) const {
    return Bits.get(Value) * Scale;
  }
  constexpr bool isWhole() const { return Bits.Width == 32 && Scale == 1; }
};

/// What a narrow load does with the rest of its register.
enum class Widening : uint8_t { Zero, Sign, Broadcast };

/// One load or store of an instruction form. Operands are given by number.
struct AccessInfo {
  bool IsStore;
  uint8_t Size;
  Widening Widen;
  /// The operand that is filled or stored, and the first of its registers that
  /// takes part.
  uint8_t Data, DataOffset;
  /// The address is their sum. A packed address and the weights' have none.
  uint8_t NumTerms;
  OperandPart Terms[3];
  /// The operand that moves on afterwards, and the one that says how far.
  uint8_t Pointer, Stride;
  /// For a packed address: what chooses among the strides, and which of the
  /// pointer's addresses it is.
  OperandPart Selector;
  uint8_t Slot;

  constexpr bool steps() const { return Pointer != NoOperand; }
  constexpr bool isPacked() const { return Selector.Operand != NoOperand; }
  /// The address is then in $CCCSLOAD, and getAddress does not apply.
  constexpr bool loadsWeights() const { return Data == NoOperand; }

  template <typename Reader> constexpr uint32_t getAddress(Reader Read) const {
    if (isPacked())
      return PackedAddresses(Read({Pointer}, 0), Read({Pointer}, 1))
          .get(PackedAddresses::Which(Slot));
    uint32_t Address = 0;
    for (unsigned N = 0; N != NumTerms; ++N)
      Address += Terms[N].get(Read(Terms[N], 0));
    return Address;
  }

  /// How many bytes the pointer moves, if it steps.
  template <typename Reader> constexpr int32_t getStep(Reader Read) const {
    if (isPacked())
      return Size * getPackedStride(Read({Stride}, 0),
                                    Selector.get(Read(Selector, 0)));
    if (Stride == NoOperand)
      return Size;
    OperandPart Scaled = {Stride, {0, 32}, Size};
    return Scaled.get(Read(Scaled, 0));
  }
};

} // namespace ipu

#endif // IPU_ARCH_ACCESSES_H
