//===-- Vectors.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_ISA_VECTORS_H
#define IPU_SIM_ISA_VECTORS_H

// Lanes as the host's vectors, for the usual case of each floating-point
// instruction. A comparison gives a mask, whose lanes
// are 0 or -1. No vector is wider than 16 bytes, since passing a wider one
// depends on the host's CPU.

#include "ipu/sim/isa/Formats.h"

namespace ipu::sim {

template <typename Element, size_t N>
using Vector = Element __attribute__((ext_vector_type(N)));

/// As they are in the registers: denormals have not been flushed.
template <size_t N> using Singles = Vector<float, N>;
template <size_t N> using Halves = Vector<uint16_t, N>;
template <size_t N> using Quarters = Vector<uint8_t, N>;
template <size_t N> using Words = Vector<uint32_t, N>;
template <size_t N> using Ints = Vector<int32_t, N>;
template <size_t N> using Shorts = Vector<int16_t, N>;

/// Whether the code that is being compiled can convert halves in hardware.
#ifdef __F16C__
constexpr bool HasHalfConversions = true;
#else
constexpr bool HasHalfConversions = false;
#endif

template <typename To, typename From, size_t N>
Vector<To, N> convert(Vector<From, N> V) {
  return __builtin_convertvector(V, Vector<To, N>);
}

/// Whether any lane is not 0.
template <typename Element, size_t N> bool any(Vector<Element, N> Lanes) {
  return __builtin_bit_cast(unsigned _BitInt(8 * sizeof Lanes), Lanes) != 0;
}

template <size_t N> Singles<N> magnitude(Singles<N> S) {
  return __builtin_elementwise_abs(S);
}
template <size_t N> Halves<N> magnitude(Halves<N> S) {
  return S & uint16_t(~Half::Sign);
}

/// The bits below the sign, which order magnitudes as integers.
template <size_t N> Ints<N> getCodes(Singles<N> S) {
  return llvm::bit_cast<Ints<N>>(S) & INT32_MAX;
}
template <size_t N> Shorts<N> getCodes(Halves<N> S) {
  return llvm::bit_cast<Shorts<N>>(magnitude(S));
}
constexpr int32_t getCode(float X) { return __builtin_bit_cast(int32_t, X); }

template <size_t N> Ints<N> isDenormal(Singles<N> S) {
  return llvm::bit_cast<Words<N>>(getCodes(S) - 1) <
         uint32_t(getCode(0x1p-126f) - 1);
}
// NOLINTNEXTLINE(misc-redundant-expression): only a NaN differs from itself.
template <size_t N> Ints<N> isNaN(Singles<N> S) { return S != S; }
template <size_t N> Shorts<N> isNaN(Halves<N> S) {
  return getCodes(S) > int16_t(Half::Infinity);
}
template <size_t N> Ints<N> isNotFinite(Singles<N> S) {
  return getCodes(S) >= getCode(INFINITY);
}
template <size_t N> Shorts<N> isNotFinite(Halves<N> S) {
  return getCodes(S) >= int16_t(Half::Infinity);
}

// A number is tiny if its magnitude is above 0 and below LeastUsual, and
// special if it is tiny or not finite. The limit is what a sum needs. All
// instructions use the same one, so that LLVM drops the test of an operand that
// it has tested as a result.

constexpr int32_t LeastUsual = getCode(0x1p-99f);

/// Not 0 in the lanes that are special.
template <size_t N> Ints<N> findSpecial(Singles<N> S) {
  // The next exponent after that of infinity is negative.
  constexpr int32_t Unit = getCode(0x1p-126f);
  auto Raised =
      llvm::bit_cast<Ints<N>>(llvm::bit_cast<Words<N>>(getCodes(S)) + Unit);
  return (Raised < LeastUsual + Unit) & getCodes(S);
}

/// True if a lane is tiny, and false if none is special.
template <size_t N> bool mayHaveTiny(Singles<N> S) {
  if constexpr (N == 1)
    return 2 * llvm::bit_cast<uint32_t>(S) - 1 < 2u * LeastUsual - 1;
  else
    return any(findSpecial(S));
}

template <size_t N> bool hasSpecial(Singles<N> S) {
  if constexpr (N == 1)
    return mayHaveTiny(S) || (getCode(S.x) & INT32_MAX) >= getCode(INFINITY);
  else
    return any(findSpecial(S));
}

template <size_t N> Singles<N> flush(Singles<N> S) {
  auto Bits = llvm::bit_cast<Ints<N>>(S);
  return llvm::bit_cast<Singles<N>>(
      Bits & (((Bits & getCode(INFINITY)) != 0) | INT32_MIN));
}

/// Format::decode, for each lane.
template <size_t N> Singles<N> decode(Ints<N> Codes, const Format &Layout) {
  Singles<N> Denormal =
      convert<float>(Codes) *
      Format::powerOfTwo(1 - Layout.Bias - Layout.FractionBits);
  auto Normal = llvm::bit_cast<Singles<N>>(
      (Codes << (23 - Layout.FractionBits)) + ((127 - Layout.Bias) << 23));
  return Codes < 1 << Layout.FractionBits ? Denormal : Normal;
}

/// Exact, except that a NaN becomes any NaN.
template <bool InHardware = HasHalfConversions, size_t N>
LLVM_ATTRIBUTE_ALWAYS_INLINE Singles<N> widen(Halves<N> S) {
  if constexpr (InHardware) {
    return __builtin_convertvector(__builtin_bit_cast(Vector<_Float16, N>, S),
                                   Singles<N>);
  } else {
    Words<N> Bits = convert<uint32_t>(S);
    auto Codes = llvm::bit_cast<Ints<N>>(Bits & (Half::Sign - 1));
    Ints<N> Magnitudes = llvm::bit_cast<Ints<N>>(decode(Codes, Half::Layout)) |
                         ((Codes >= Half::Infinity) & getCode(INFINITY));
    return llvm::bit_cast<Singles<N>>(llvm::bit_cast<Words<N>>(Magnitudes) |
                                      Bits >> 15 << 31);
  }
}

/// Rounds to nearest. A NaN, or a number that is too large, gives some code
/// that is not finite.
template <bool InHardware = HasHalfConversions, size_t N>
LLVM_ATTRIBUTE_ALWAYS_INLINE Halves<N> narrow(Singles<N> S) {
  if constexpr (InHardware) {
    return __builtin_bit_cast(Halves<N>,
                              __builtin_convertvector(S, Vector<_Float16, N>));
  } else {
    Ints<N> Codes = getCodes(S);
    // The last bit of 0.5 is worth the smallest half, so the host rounds.
    Ints<N> Denormal = getCodes(magnitude(S) + 0.5f) - getCode(0.5f);
    Ints<N> Normal =
        (Codes - getCode(0x1p-15f) + 0xfff + (Codes >> 13 & 1)) >> 13;
    Ints<N> Rounded = Codes < getCode(0x1p-14f) ? Denormal : Normal;
    Rounded = Codes < getCode(0x1p16f) ? Rounded : Half::Infinity;
    return convert<uint16_t>(Rounded |
                             (llvm::bit_cast<Ints<N>>(S) >> 16 & Half::Sign));
  }
}

/// Format::encode for halves, of the exact sums of \p S and \p T. What is too
/// large, or not finite, gives an infinity. \p Draw gives each lane its noise.
template <size_t N, typename Function>
LLVM_ATTRIBUTE_ALWAYS_INLINE Halves<N>
narrowStochastically(Singles<N> S, Singles<N> T, Function Draw) {
  using Doubles = Vector<double, N>;
  using Longs = Vector<int64_t, N>;
  constexpr int Dropped = 52 - Half::Layout.FractionBits;
  constexpr int64_t Unit = 1ll << 52, Rebias = 1023 - Half::Layout.Bias;
  Longs Noise = 0;
#pragma unroll
  for (size_t I = 0; I != N; ++I)
    Noise[I] = Draw() >> (64 - Dropped);

  auto Bits =
      __builtin_bit_cast(Longs, __builtin_convertvector(S, Doubles) +
                                    __builtin_convertvector(T, Doubles));
  Longs Steps = (Bits >> 52 & 0x7ff) - Rebias - 1;
  Longs Significand = (Bits & (Unit - 1)) | Unit;
  Longs Shift = Steps >= 0 ? 0 : Steps > -63 ? -Steps : 63;
  Longs Kept = Significand >> Shift;
  Kept |= (Kept << Shift != Significand) & 1;
  Longs Codes = ((Steps >= 0 ? Steps : 0) << Half::Layout.FractionBits) +
                ((Kept + Noise) >> Dropped);
  Codes = Codes < Half::Infinity ? Codes : Half::Infinity;
  return __builtin_convertvector(Codes | (Bits >> 48 & Half::Sign), Halves<N>);
}

template <size_t N> Singles<N> widen(Quarters<N> S, const Format &Layout) {
  Ints<N> Bits = convert<int32_t>(S);
  Singles<N> Magnitudes = decode(Bits & (Quarter::Sign - 1), Layout);
  return Bits == Quarter::NaN   ? NAN
         : Bits > Quarter::Sign ? -Magnitudes
                                : Magnitudes;
}

enum class Relation { Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual };

/// A mask for vectors, which std::less and its like cannot give.
template <Relation R, typename Value> auto holds(Value S, Value T) {
  switch (R) {
  case Relation::Equal:
    return S == T;
  case Relation::NotEqual:
    return S != T;
  case Relation::Less:
    return S < T;
  case Relation::LessEqual:
    return S <= T;
  case Relation::Greater:
    return S > T;
  case Relation::GreaterEqual:
    return S >= T;
  }
}

/// Integers in the order of the numbers, with -0 below +0.
template <typename Int, size_t N> Vector<Int, N> rankBits(Vector<Int, N> Bits) {
  return Bits < 0 ? Bits ^ std::numeric_limits<Int>::max() : Bits;
}
template <size_t N> Ints<N> rank(Singles<N> S) {
  return rankBits(llvm::bit_cast<Ints<N>>(S));
}
template <size_t N> Shorts<N> rank(Halves<N> S) {
  return rankBits(llvm::bit_cast<Shorts<N>>(S));
}

// For halves or singles that are no NaNs.
template <typename Lanes> Lanes lesser(Lanes S, Lanes T) {
  return rank(S) < rank(T) ? S : T;
}
template <typename Lanes> Lanes greater(Lanes S, Lanes T) {
  return rank(T) < rank(S) ? S : T;
}

} // namespace ipu::sim

#endif // IPU_SIM_ISA_VECTORS_H
