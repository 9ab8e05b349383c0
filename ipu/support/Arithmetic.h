//===-- Arithmetic.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SUPPORT_ARITHMETIC_H
#define IPU_SUPPORT_ARITHMETIC_H

// C's operators on numbers, as a tile's compiler has them: `int` has 32 bits.

#include "ipu/support/Number.h"

namespace ipu {

enum class Operator : uint8_t {
  // With one operand.
  Not,
  Plus,
  Negate,
  Complement,
  // With two.
  Multiply,
  Divide,
  Remainder,
  Add,
  Subtract,
  ShiftLeft,
  ShiftRight,
  BitAnd,
  BitXor,
  BitOr,
  // With two, and the result is a `bool`.
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  Equal,
  NotEqual,
  And,
  Or,
};

constexpr bool isUnary(Operator Op) { return Op <= Operator::Complement; }
constexpr bool givesBool(Operator Op) {
  return Op == Operator::Not || Op >= Operator::Less;
}

/// Whether `if` would take \p Value for true.
bool isTrue(const Number &Value);

/// These apply C's promotions first. Signed integers wrap round. They give
/// nothing if the operator does not take such types, or if the result is
/// undefined: a division by zero or that overflows, or a shift out of range.
/// @{
std::optional<Number> applyUnary(Operator Op, const Number &Value);
std::optional<Number> applyBinary(Operator Op, const Number &Left,
                                  const Number &Right);
/// @}

} // namespace ipu

#endif // IPU_SUPPORT_ARITHMETIC_H
