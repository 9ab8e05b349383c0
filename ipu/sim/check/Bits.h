//===-- Bits.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CHECK_BITS_H
#define IPU_SIM_CHECK_BITS_H

// Which bits of a result are undefined, given those of its operands.

#include "ipu/sim/check/Calls.h"
#include "ipu/sim/check/Operations.h"

namespace ipu::sim {

/// Where undefined bits began.
struct Origin {
  enum OriginKind : uint32_t {
    /// Detail is the address.
    Unwritten,
    /// Where made the frame, and Detail is the offset from its $sp.
    Frame,
    Alloca,
    /// Where allocated the block, and Detail is 4 times its size.
    HeapBlock,
    /// Detail is 4 times an index among what the tile has received.
    Received,
    /// Detail is an index among the stray loads of the context.
    Stray,
  };

  Site Where;
  OriginKind Kind : 3;
  /// Its low two bits pick a byte, and follow each load.
  uint32_t Detail : 29;
};

/// The shadow of a register. A mask alone would lose `x ^ x` and `x & -x`, on
/// which byte stores and string routines rely, so it also says which bits are
/// copies of some earlier value's, inverted or not.
struct Bits {
  uint32_t Undefined = 0;
  /// Some of Undefined. Bit N is a copy of bit N + Shift of the value Source.
  uint32_t Copied = 0;
  uint32_t Source = 0;
  int32_t Shift = 0;
  Origin From{};
};

/// A word that an instruction reads.
struct Operand : Bits {
  uint32_t Value = 0;
};

/// The shadow of the result of an operation on words, whose formula is from
/// MaskLanes to CountBits. An operation of one operand ignores \p B.
Bits combine(Formula F, const Operand &A, const Operand &B);

/// Whether \p A and \p B agree up to the end of a string. Word-wise string
/// routines compare what lies beyond too, and come to the same result anyway.
bool endSameString(const Operand &A, const Operand &B);

} // namespace ipu::sim

#endif // IPU_SIM_CHECK_BITS_H
