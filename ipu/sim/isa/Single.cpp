//===-- Single.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Single-precision arithmetic, and conversions to and from integers.

#include "ipu/sim/isa/FloatUnit.h"
#include <functional>

using namespace ipu;
using namespace ipu::sim;

using Word = uint32_t;
using Singles = Vec<float, 2>;

template <typename Predicate>
static Word compare(FloatUnit &F, float S, float T) {
  F.checkSignalling(S, T);
  return Predicate()(S, T) ? ~0u : 0;
}

/// Works in double precision, so that the result barely depends on the host's
/// maths library.
template <double (*Fn)(double), FloatUnit::Flag Infinite = FloatUnit::Overflow>
static float function(FloatUnit &F, float S) {
  return F.single(Fn(S), S, 0, Infinite);
}

static double reciprocalRoot(double X) { return 1 / std::sqrt(X); }

/// Saturating, and 0 for a NaN, are chosen.
template <typename Int> static Word toInteger(FloatUnit &F, float S) {
  using Limits = std::numeric_limits<Int>;
  double Whole = std::nearbyint(double(S));
  if (Whole >= Limits::min() && Whole <= Limits::max())
    return Int(Whole);
  F.raise(FloatUnit::Invalid);
  return std::isnan(S) ? 0 : S < 0 ? Limits::min() : Limits::max();
}

namespace {
struct Single : Undefined {
  static float F32ADD(FloatUnit &F, float S, float T) {
    return F.single(S + T, S, T);
  }
  static float F32SUB(FloatUnit &F, float S, float T) {
    return F.single(S - T, S, T);
  }
  static float F32MUL(FloatUnit &F, float S, float T) {
    return F.single(S * T, S, T);
  }
  static float F32DIV(FloatUnit &F, float S, float T) {
    return F.single(S / T, S, T,
                    T == 0 ? FloatUnit::DivideByZero : FloatUnit::Overflow);
  }
  static float F32OOX(FloatUnit &F, float S) { return F32DIV(F, 1, S); }
  static float F32ABSADD(FloatUnit &F, float S, float T) {
    return F32ADD(F, std::abs(S), std::abs(T));
  }

  static float F32MIN(FloatUnit &F, float S, float T) { return F.min(S, T); }
  static float F32MAX(FloatUnit &F, float S, float T) { return F.max(S, T); }
  static float F32ABSMAX(FloatUnit &F, float S, float T) {
    return F.max(std::abs(S), std::abs(T));
  }
  static float F32CLAMP(FloatUnit &F, float S, Singles T) {
    return F.clamp(S, T[0], T[1]);
  }

  static constexpr auto F32CMPEQ = compare<std::equal_to<>>;
  static constexpr auto F32CMPNE = compare<std::not_equal_to<>>;
  static constexpr auto F32CMPLT = compare<std::less<>>;
  static constexpr auto F32CMPLE = compare<std::less_equal<>>;
  static constexpr auto F32CMPGT = compare<std::greater<>>;
  static constexpr auto F32CMPGE = compare<std::greater_equal<>>;

  static constexpr auto F32SQRT = function<std::sqrt>;
  static constexpr auto F32OORX =
      function<reciprocalRoot, FloatUnit::DivideByZero>;
  static constexpr auto F32EXP = function<std::exp>;
  static constexpr auto F32EXP2 = function<std::exp2>;
  static constexpr auto F32LN = function<std::log, FloatUnit::DivideByZero>;
  static constexpr auto F32LOG2 = function<std::log2, FloatUnit::DivideByZero>;
  static constexpr auto F32TANH = function<std::tanh>;
  static constexpr auto F32SIGM = function<sigmoid>;

  static Word F32CLASS(FloatUnit &F, float S) { return F.classify(S, false); }

  static float F32INT(FloatUnit &F, float S, Word Mode) {
    static constexpr float (*Modes[])(float) = {
        std::nearbyint, std::ceil, std::floor, std::trunc, std::round};
    if (Mode < std::size(Modes))
      return F.single(Modes[Mode](S), S);
    F.failAsUnknown("mode", Mode);
    return 0;
  }

  static constexpr auto F32TOI32 = toInteger<int32_t>;
  static constexpr auto F32TOUI32 = toInteger<uint32_t>;
  static float F32FROMI32(FloatUnit &F, int32_t S) { return S; }
  static float F32FROMUI32(FloatUnit &F, Word S) { return S; }
  static float F32SUFROMUI(FloatUnit &F, Word S) {
    return (S + 0.5) / 0x1p32 - 0.5;
  }

  static constexpr auto F32V2ADD = Lanes<2, F32ADD>;
  static constexpr auto F32V2SUB = Lanes<2, F32SUB>;
  static constexpr auto F32V2MUL = Lanes<2, F32MUL>;
  static constexpr auto F32V2ABSADD = Lanes<2, F32ABSADD>;
  static constexpr auto F32V2MIN = Lanes<2, F32MIN>;
  static constexpr auto F32V2MAX = Lanes<2, F32MAX>;
  static constexpr auto F32V2ABSMAX = Lanes<2, F32ABSMAX>;
  static constexpr auto F32V2CMPEQ = Lanes<2, F32CMPEQ>;
  static constexpr auto F32V2CMPNE = Lanes<2, F32CMPNE>;
  static constexpr auto F32V2CMPLT = Lanes<2, F32CMPLT>;
  static constexpr auto F32V2CMPLE = Lanes<2, F32CMPLE>;
  static constexpr auto F32V2CMPGT = Lanes<2, F32CMPGT>;
  static constexpr auto F32V2CMPGE = Lanes<2, F32CMPGE>;
  static constexpr auto F32V2SUFROMUI = Lanes<2, F32SUFROMUI>;

  static Singles F32V2CLAMP(FloatUnit &F, Singles S, Singles T) {
    return {F32CLAMP(F, S[0], T), F32CLAMP(F, S[1], T)};
  }
  static Word F32V2CLASS(FloatUnit &F, Singles S) {
    return F32CLASS(F, S[0]) | F32CLASS(F, S[1]) << 8;
  }
};
} // namespace

void sim::defineSingle(Definitions &Table) { define<Single>(Table); }
