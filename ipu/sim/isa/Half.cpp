//===-- Half.cpp ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Half-precision arithmetic, and conversions to and from the other formats.

#include "ipu/sim/isa/FloatUnit.h"
#include <cfloat>
#include <functional>

using namespace ipu;
using namespace ipu::sim;

using Word = uint32_t;
template <size_t N> using Halves = Vec<Half, N>;

/// A double holds any sum or product of halves exactly.
template <typename Operation>
static Half arithmetic(FloatUnit &F, Half S, Half T) {
  if (LLVM_LIKELY(S.isFinite() && T.isFinite()))
    return F.narrow(Operation()(double(S.value()), double(T.value())));
  F.checkSignalling(F.operand(S), F.operand(T));
  return {Half::NaN};
}

static Half magnitude(Half S) { return {uint16_t(S.Bits & ~Half::Sign)}; }

static Half absAdd(FloatUnit &F, Half S, Half T) {
  return arithmetic<std::plus<>>(F, magnitude(S), magnitude(T));
}

static Half minimum(FloatUnit &F, Half S, Half T) {
  return F.narrowToNearest(F.min(S.value(), T.value()));
}

static Half maximum(FloatUnit &F, Half S, Half T) {
  return F.narrowToNearest(F.max(S.value(), T.value()));
}

static Half absMax(FloatUnit &F, Half S, Half T) {
  return maximum(F, magnitude(S), magnitude(T));
}

template <size_t N>
static Halves<N> clamp(FloatUnit &F, Halves<N> S, Halves<2> T) {
  for (Half &X : S)
    X = F.narrowToNearest(F.clamp(X.value(), T[0].value(), T[1].value()));
  return S;
}

template <typename Predicate>
static uint16_t compare(FloatUnit &F, Half S, Half T) {
  F.checkSignalling(S.value(), T.value());
  return Predicate()(S.value(), T.value()) ? 0xffff : 0;
}

template <double (*Fn)(double)> static Half function(FloatUnit &F, Half S) {
  float X = S.value();
  double Result = Fn(X);
  if (std::isnan(Result))
    return F.narrowToNearest(F.makeNaN(X));
  if (std::isinf(Result) && X == 0)
    F.raise(FloatUnit::DivideByZero);
  else if (S.isFinite()) // Even a double overflows for e^1000.
    Result = std::min(Result, double(FLT_MAX));
  return F.narrowToNearest(Result);
}

template <size_t N> static Word classify(FloatUnit &F, Halves<N> S) {
  Word D = 0;
  for (size_t I = 0; I != N; ++I)
    D |= F.classify(S[I].value(), S[I].isDenormal()) << 8 * I;
  return D;
}

static float sum(FloatUnit &F, Half S, Half T) {
  return F.single(S.value() + T.value(), S.value(), T.value());
}

static Half symmetricUniform(FloatUnit &F, uint16_t S) {
  return F.narrowToNearest((S + 0.5) / 0x1p16 - 0.5);
}

static float widen(FloatUnit &F, Half S) { return F.widen(S); }
static Half narrow(FloatUnit &F, float S) { return F.narrowSingle(S); }

/// Graphcore's compiler selects F143 with bit 1 alone, its notes with bit 0,
/// and PopLibs with both.
static Format getQuarterLayout(const FloatUnit &F) {
  return Quarter::getLayout(F.C.Float.QuarterFormat & 3);
}

static double getQuarterScale(const FloatUnit &F) {
  return Format::powerOfTwo(llvm::SignExtend32<6>(F.C.Float.QuarterScale));
}

static Half fromQuarter(FloatUnit &F, Quarter S) {
  return F.narrowToNearest(S.value(getQuarterLayout(F)) * getQuarterScale(F));
}

static Quarter toQuarter(FloatUnit &F, Half S) {
  if (!S.isFinite()) {
    F.checkSignalling(F.operand(S));
    return {Quarter::NaN};
  }
  Format Layout = getQuarterLayout(F);
  uint32_t Code = Layout.encode(S.value() * getQuarterScale(F));
  if (Code > Layout.Largest && F.overflowGivesNaN())
    return {Quarter::NaN};
  Code = std::min(Code, Layout.Largest);
  return {uint8_t(Code && S.value() < 0 ? Code | Quarter::Sign : Code)};
}

namespace {
struct HalfPrecision : Undefined {
#define VECTORS(Name, ...)                                                     \
  static constexpr auto F16V2##Name = Lanes<2, __VA_ARGS__>;                   \
  static constexpr auto F16V4##Name = Lanes<4, __VA_ARGS__>
  VECTORS(ADD, arithmetic<std::plus<>>);
  VECTORS(SUB, arithmetic<std::minus<>>);
  VECTORS(MUL, arithmetic<std::multiplies<>>);
  VECTORS(ABSADD, absAdd);
  VECTORS(MIN, minimum);
  VECTORS(MAX, maximum);
  VECTORS(ABSMAX, absMax);
  VECTORS(CMPEQ, compare<std::equal_to<>>);
  VECTORS(CMPNE, compare<std::not_equal_to<>>);
  VECTORS(CMPLT, compare<std::less<>>);
  VECTORS(CMPLE, compare<std::less_equal<>>);
  VECTORS(CMPGT, compare<std::greater<>>);
  VECTORS(CMPGE, compare<std::greater_equal<>>);
  VECTORS(SUFROMUI, symmetricUniform);
#undef VECTORS

  static constexpr auto F16V2CLAMP = clamp<2>;
  static constexpr auto F16V4CLAMP = clamp<4>;
  static constexpr auto F16V2CLASS = classify<2>;
  static constexpr auto F16V4CLASS = classify<4>;

  static constexpr auto F16V2EXP = Lanes<2, function<std::exp>>;
  static constexpr auto F16V2EXP2 = Lanes<2, function<std::exp2>>;
  static constexpr auto F16V2LN = Lanes<2, function<std::log>>;
  static constexpr auto F16V2LOG2 = Lanes<2, function<std::log2>>;
  static constexpr auto F16V2TANH = Lanes<2, function<std::tanh>>;
  static constexpr auto F16V2SIGM = Lanes<2, function<sigmoid>>;

  static float F16V2SUM(FloatUnit &F, Halves<2> S) {
    return sum(F, S[0], S[1]);
  }
  static Vec<float, 2> F16V4SUM(FloatUnit &F, Halves<4> S) {
    return {sum(F, S[0], S[1]), sum(F, S[2], S[3])};
  }
  static Halves<2> F16V2MAXC(FloatUnit &F, Halves<2> S) {
    Half D = maximum(F, S[0], S[1]);
    return {D, D};
  }
  static Halves<2> F16V4MAXC(FloatUnit &F, Halves<4> S) {
    return {maximum(F, S[0], S[1]), maximum(F, S[2], S[3])};
  }

  static float F16TOF32(FloatUnit &F, Halves<2> S) { return F.widen(S[0]); }
  static constexpr auto F16V2TOF32 = Lanes<2, widen>;
  static Halves<2> F32TOF16(FloatUnit &F, float S) {
    Half D = F.narrowSingle(S);
    return {D, D};
  }
  static constexpr auto F32V2TOF16 = Lanes<2, narrow>;
  static constexpr auto F32V4TOF16 = Lanes<4, narrow>;

  static Halves<2> F8V2TOF16(FloatUnit &F, Vec<Quarter, 4> S) {
    return {fromQuarter(F, S[0]), fromQuarter(F, S[1])};
  }
  static constexpr auto F8V4TOF16 = Lanes<4, fromQuarter>;
  static Vec<Quarter, 4> F16V2TOF8(FloatUnit &F, Halves<2> S) {
    return {toQuarter(F, S[0]), toQuarter(F, S[1])};
  }
  static constexpr auto F16V8TOF8 = Lanes<8, toQuarter>;

  static Vec<uint8_t, 4> F8V4CLASS(FloatUnit &F, Vec<Quarter, 4> S) {
    Format Layout = getQuarterLayout(F);
    Vec<uint8_t, 4> D;
    for (size_t I = 0; I != D.size(); ++I) {
      unsigned Code = S[I].Bits & ~Quarter::Sign;
      D[I] = F.classify(S[I].value(Layout),
                        Code && Code >> Layout.FractionBits == 0);
    }
    return D;
  }
};
} // namespace

void sim::defineHalf(Definitions &Table) { define<HalfPrecision>(Table); }
