//===-- Bits.cpp ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/check/Bits.h"
#include "llvm/Support/KnownBits.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

static uint32_t getLeast(const Operand &X) { return X.Value & ~X.Undefined; }
static uint32_t getMost(const Operand &X) { return X.Value | X.Undefined; }

static KnownBits getKnown(const Operand &X) {
  KnownBits Known(32);
  Known.One = getLeast(X);
  Known.Zero = uint32_t(~getMost(X));
  return Known;
}

/// A value with no relation to its operands.
static Bits mix(const Operand &A, const Operand &B, uint32_t Undefined) {
  return {Undefined, 0, 0, 0, A.Undefined ? A.From : B.From};
}

static Bits mix(const Operand &A, const Operand &B, const KnownBits &Result) {
  return mix(A, B, ~(Result.Zero | Result.One).getZExtValue());
}

/// A value in which a bit that only one operand leaves open is a copy of it.
static Bits keep(const Operand &A, const Operand &B, uint32_t Undefined) {
  uint32_t OfA = Undefined & ~B.Undefined, OfB = Undefined & ~A.Undefined;
  Bits Result = OfA || (!OfB && (A.Undefined & Undefined)) ? A : B;
  Result.Copied &= OfA ? OfA : OfB;
  Result.Undefined = Undefined;
  return Result;
}

/// The bits in which both are copies of one bit, so that whether they are equal
/// is known.
static uint32_t getTwins(const Operand &A, const Operand &B) {
  return A.Source == B.Source && A.Shift == B.Shift ? A.Copied & B.Copied : 0;
}

static Operand invert(Operand X) {
  X.Value = ~X.Value;
  return X;
}

static Bits conjoin(const Operand &A, const Operand &B) {
  uint32_t Opposite = getTwins(A, B) & (A.Value ^ B.Value);
  return keep(
      A, B, (A.Undefined | B.Undefined) & getMost(A) & getMost(B) & ~Opposite);
}

/// A carry is undefined where it differs between the extremes.
static Bits add(const Operand &A, const Operand &B, bool Carry) {
  uint32_t Changes =
      (getLeast(A) + getLeast(B) + Carry) ^ (getMost(A) + getMost(B) + Carry);
  uint32_t Open = A.Undefined | B.Undefined;
  if (Changes == Open && !(A.Undefined && B.Undefined))
    return keep(A, B, Open);
  return mix(A, B, Open | Changes);
}

static Bits shift(Formula F, const Operand &A, const Operand &Count) {
  if (Count.Undefined % 32)
    return mix(Count, A, ~0u);
  unsigned N = Count.Value % 32;
  if (F == Formula::ShiftLeft)
    return {A.Undefined << N, A.Copied << N, A.Source, A.Shift - int(N),
            A.From};
  return {F == Formula::ShiftSigned ? uint32_t(int32_t(A.Undefined) >> N)
                                    : A.Undefined >> N,
          A.Copied >> N, A.Source, A.Shift + int(N), A.From};
}

Bits sim::combine(Formula F, const Operand &A, const Operand &B) {
  uint32_t Open = (A.Undefined | B.Undefined) & ~getTwins(A, B);
  // Enough for any count of bits.
  constexpr uint32_t Count = 63;
  switch (F) {
  case Formula::And:
    return conjoin(A, B);
  case Formula::AndNot:
    return conjoin(A, invert(B));
  case Formula::Or:
    return conjoin(invert(A), invert(B));
  case Formula::Xor:
  case Formula::XorNot:
    return keep(A, B, Open);
  case Formula::MaskLanes:
  case Formula::Not:
    return A;
  case Formula::Add:
    return add(A, B, /*Carry=*/false);
  case Formula::Subtract:
    return add(A, invert(B), /*Carry=*/true);
  case Formula::Multiply:
    return mix(A, B, KnownBits::mul(getKnown(A), getKnown(B)));
  case Formula::Min:
    return mix(A, B, KnownBits::smin(getKnown(A), getKnown(B)));
  case Formula::Max:
    return mix(A, B, KnownBits::smax(getKnown(A), getKnown(B)));
  case Formula::Abs:
    return mix(A, A, getKnown(A).abs());
  case Formula::ShiftLeft:
  case Formula::ShiftRight:
  case Formula::ShiftSigned:
    return shift(F, A, B);
  case Formula::Equal:
  case Formula::NotEqual:
    return mix(A, B, Open && !((A.Value ^ B.Value) & ~Open));
  case Formula::LessSigned:
    return mix(A, B, !KnownBits::slt(getKnown(A), getKnown(B)).has_value());
  case Formula::LessUnsigned:
    return mix(A, B, !KnownBits::ult(getKnown(A), getKnown(B)).has_value());
  case Formula::LeadingZeros:
    return mix(A, A, A.Undefined > getLeast(A) ? Count : 0);
  case Formula::CountBits:
    return mix(A, A, A.Undefined ? Count : 0);
  default:
    llvm_unreachable("not an operation on words");
  }
}

bool sim::endSameString(const Operand &A, const Operand &B) {
  uint32_t Unlike = A.Undefined | B.Undefined | (A.Value ^ B.Value);
  for (uint32_t Byte = 0xff; Byte && !(Unlike & Byte); Byte <<= 8)
    if (!(A.Value & Byte))
      return true;
  return false;
}
