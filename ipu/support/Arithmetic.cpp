//===-- Arithmetic.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/support/Arithmetic.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"

using namespace ipu;
using namespace llvm;

// Workers flush denormal floats, and most code computes with halves as halves,
// but not all code does either. So an operation for which that matters gives
// nothing here, and is left to a compiler that knows the frame.

static constexpr NumberType Half = {'f', 2}, Single = {'f', 4};

static NumberType promote(NumberType Type) {
  return Type.Size >= 4 ? Type : NumberType{Type.Kind == 'f' ? 'f' : 'i', 4};
}

/// The usual arithmetic conversions.
static NumberType getCommonType(NumberType A, NumberType B) {
  auto Rank = [](NumberType T) {
    return std::tuple(T.Kind == 'f', T.Size, T.Kind == 'u');
  };
  return Rank(promote(A)) < Rank(promote(B)) ? promote(B) : promote(A);
}

static APSInt toInteger(const Number &N, NumberType Type) {
  return APSInt(APInt(64, N.Bits).trunc(8 * Type.Size), Type.Kind == 'u');
}

static APFloat toFloat(const Number &N, NumberType Type) {
  const fltSemantics &Format =
      Type.Size == 4 ? APFloat::IEEEsingle() : APFloat::IEEEdouble();
  APFloat Result(Format);
  if (N.Type.Kind != 'f') {
    Result.convertFromAPInt(APInt(64, N.Bits), N.Type.Kind == 'i',
                            APFloat::rmNearestTiesToEven);
    return Result;
  }
  bool LosesInformation = false;
  Result = N.toAPFloat();
  Result.convert(Format, APFloat::rmNearestTiesToEven, &LosesInformation);
  return Result;
}

static Number toNumber(const APSInt &Value) {
  return {{Value.isSigned() ? 'i' : 'u', Value.getBitWidth() / 8},
          Value.extend(64).getZExtValue()};
}

static Number toNumber(const APFloat &Value) {
  APInt Bits = Value.bitcastToAPInt();
  return {{'f', Bits.getBitWidth() / 8}, Bits.getZExtValue()};
}

static Number toNumber(bool Value) { return {{'b', 1}, Value}; }

static bool isDenormalSingle(const Number &N) {
  return N.Type == Single && N.toAPFloat().isDenormal();
}

/// Whether \p Op is the same on \p A and \p B as halves, and as floats.
static bool mayWiden(Operator Op, const Number &A, const Number &B) {
  auto IsExactHalf = [](const Number &N) {
    bool LosesInformation = false;
    toFloat(N, Single).convert(APFloat::IEEEhalf(),
                               APFloat::rmNearestTiesToEven, &LosesInformation);
    return !LosesInformation;
  };
  auto IsWider = [](const Number &N) {
    return N.Type.Kind == 'f' && N.Type.Size > Half.Size;
  };
  return IsWider(A) || IsWider(B) ||
         (givesBool(Op) && IsExactHalf(A) && IsExactHalf(B));
}

bool ipu::isTrue(const Number &Value) {
  return Value.Type.Kind == 'f' ? !Value.toAPFloat().isZero() : Value.Bits;
}

std::optional<Number> ipu::applyUnary(Operator Op, const Number &Value) {
  if (Op == Operator::Not)
    return isDenormalSingle(Value) ? std::nullopt
                                   : std::optional(toNumber(!isTrue(Value)));
  NumberType Type = promote(Value.Type);
  if (Type.Kind != 'f') {
    APSInt A = toInteger(Value, Type);
    return toNumber(Op == Operator::Plus     ? A
                    : Op == Operator::Negate ? -A
                                             : ~A);
  }
  if (Op == Operator::Complement || Value.Type == Half)
    return std::nullopt;
  APFloat A = toFloat(Value, Type);
  return toNumber(Op == Operator::Plus ? A : -A);
}

/// The operators that integers and floating types share.
template <typename T>
static std::optional<Number> applyToAny(Operator Op, const T &A, const T &B) {
  switch (Op) {
  case Operator::Multiply:
    return toNumber(A * B);
  case Operator::Divide:
    return toNumber(A / B);
  case Operator::Add:
    return toNumber(A + B);
  case Operator::Subtract:
    return toNumber(A - B);
  case Operator::Less:
    return toNumber(A < B);
  case Operator::LessOrEqual:
    return toNumber(A <= B);
  case Operator::Greater:
    return toNumber(A > B);
  case Operator::GreaterOrEqual:
    return toNumber(A >= B);
  case Operator::Equal:
    return toNumber(A == B);
  case Operator::NotEqual:
    return toNumber(A != B);
  default:
    return std::nullopt;
  }
}

static std::optional<Number> applyToIntegers(Operator Op, const APSInt &A,
                                             const APSInt &B) {
  if ((Op == Operator::Divide || Op == Operator::Remainder) &&
      (B.isZero() || (A.isSigned() && A.isMinSignedValue() && B.isAllOnes())))
    return std::nullopt;
  switch (Op) {
  case Operator::Remainder:
    return toNumber(A % B);
  case Operator::BitAnd:
    return toNumber(A & B);
  case Operator::BitXor:
    return toNumber(A ^ B);
  case Operator::BitOr:
    return toNumber(A | B);
  default:
    return applyToAny(Op, A, B);
  }
}

std::optional<Number> ipu::applyBinary(Operator Op, const Number &Left,
                                       const Number &Right) {
  if (isDenormalSingle(Left) || isDenormalSingle(Right))
    return std::nullopt;
  if (Op == Operator::And)
    return toNumber(isTrue(Left) && isTrue(Right));
  if (Op == Operator::Or)
    return toNumber(isTrue(Left) || isTrue(Right));
  NumberType Type = getCommonType(Left.Type, Right.Type);
  if (Type.Kind == 'f') {
    std::optional<Number> Result =
        applyToAny(Op, toFloat(Left, Type), toFloat(Right, Type));
    if (!Result || isDenormalSingle(*Result) || !mayWiden(Op, Left, Right))
      return std::nullopt;
    return Result;
  }
  if (Op != Operator::ShiftLeft && Op != Operator::ShiftRight)
    return applyToIntegers(Op, toInteger(Left, Type), toInteger(Right, Type));

  // The count has no part in the result's type.
  APSInt A = toInteger(Left, promote(Left.Type));
  if (Right.Bits >= A.getBitWidth())
    return std::nullopt;
  unsigned Count = Right.Bits;
  return toNumber(Op == Operator::ShiftLeft ? A << Count : A >> Count);
}
