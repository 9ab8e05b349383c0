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

//===----------------------------------------------------------------------===//
// One lane, of any value
//===----------------------------------------------------------------------===//

template <typename Operation>
static float arithmeticOne(Arithmetic &A, float S, float T) {
  // Only a division makes an infinity from a zero.
  return A.single(Operation()(S, T), S, T,
                  T == 0 ? Arithmetic::DivideByZero : Arithmetic::Overflow);
}

static float minOne(Arithmetic &A, float S, float T) { return A.min(S, T); }
static float maxOne(Arithmetic &A, float S, float T) { return A.max(S, T); }
static float clampOne(Arithmetic &A, float S, float Low, float High) {
  return A.clamp(S, Low, High);
}

template <Relation R>
static int32_t compareOne(Arithmetic &A, float S, float T) {
  A.checkSignalling(S, T);
  return holds<R>(S, T) ? -1 : 0;
}

/// Works in double precision, so that the result barely depends on the host's
/// maths library.
template <double (*Fn)(double),
          Arithmetic::Flag Infinite = Arithmetic::Overflow>
static float functionOne(Arithmetic &A, float S) {
  return A.single(Fn(S), S, 0, Infinite);
}

static double reciprocalRoot(double X) { return 1 / std::sqrt(X); }

/// Saturating, and 0 for a NaN, are chosen.
template <typename Int>
static Int toIntegerOne(Arithmetic &A, float S, uint32_t Mode) {
  using Limits = std::numeric_limits<Int>;
  double Whole = roundToWhole(S, Mode);
  if (Whole >= Limits::min() && Whole <= Limits::max())
    return Int(Whole);
  A.raise(Arithmetic::Invalid);
  return std::isnan(S) ? 0 : S < 0 ? Limits::min() : Limits::max();
}

static float makeNaN(Arithmetic &A, float S) { return A.makeNaN(S); }

//===----------------------------------------------------------------------===//
// Every lane, of the usual values
//===----------------------------------------------------------------------===//

/// The operands need no test. A denormal one is lost in rounding unless the sum
/// is tiny, and gives a sum of 0 only where a zero would too.
template <size_t N, typename Operation>
static Singles<N> add(FloatUnit &F, Singles<N> S, Singles<N> T) {
  Singles<N> D = Operation()(S, T);
  return F.unless<arithmeticOne<Operation>>(hasSpecial(D), D, S, T);
}

template <size_t N, typename Operation>
static Singles<N> multiply(FloatUnit &F, Singles<N> S, Singles<N> T) {
  Singles<N> D = Operation()(S, T);
  return F.unless<arithmeticOne<Operation>>(
      mayHaveTiny(S) || mayHaveTiny(T) || hasSpecial(D), D, S, T);
}

template <size_t N>
static Singles<N> absAdd(FloatUnit &F, Singles<N> S, Singles<N> T) {
  return add<N, std::plus<>>(F, magnitude(S), magnitude(T));
}

/// An infinity is comparable, since a search for an extreme starts from one.
template <size_t N> static bool isNotComparable(Singles<N> S, Singles<N> T) {
  if constexpr (N == 1)
    return mayHaveTiny(S) || mayHaveTiny(T) || std::isunordered(S.x, T.x);
  else
    return any(isDenormal(S) | isDenormal(T) | isNaN(S) | isNaN(T));
}

template <size_t N>
static Singles<N> minimum(FloatUnit &F, Singles<N> S, Singles<N> T) {
  return F.unless<minOne>(isNotComparable(S, T), lesser(S, T), S, T);
}

template <size_t N>
static Singles<N> maximum(FloatUnit &F, Singles<N> S, Singles<N> T) {
  return F.unless<maxOne>(isNotComparable(S, T), greater(S, T), S, T);
}

template <size_t N>
static Singles<N> absMax(FloatUnit &F, Singles<N> S, Singles<N> T) {
  return maximum(F, magnitude(S), magnitude(T));
}

template <size_t N>
static Singles<N> clamp(FloatUnit &F, Singles<N> S, Singles<2> T) {
  Singles<N> Low = T.x, High = T.y, D = lesser(greater(S, Low), High);
  // Flushing keeps the order of numbers, so it can as well come last.
  return F.unless<clampOne>(isNaN(S) | isNaN(Low) | isNaN(High) | isDenormal(D),
                            D, S, Low, High);
}

template <size_t N, Relation R>
static Ints<N> compare(FloatUnit &F, Singles<N> S, Singles<N> T) {
  return F.unless<compareOne<R>>(isNotComparable(S, T), Ints<N>(holds<R>(S, T)),
                                 S, T);
}

template <double (*Fn)(double),
          Arithmetic::Flag Infinite = Arithmetic::Overflow>
static Singles<1> function(FloatUnit &F, Singles<1> S) {
  Singles<1> D = float(Fn(S.x));
  return F.unless<functionOne<Fn, Infinite>>(
      isDenormal(S) | isDenormal(D) | isNotFinite(D), D, S);
}

template <typename Int> static Word toInteger(FloatUnit &F, Singles<1> S) {
  constexpr float Least = std::is_signed_v<Int> ? -0x1p31f : 0;
  uint32_t Mode = F.takeRounding();
  if (LLVM_LIKELY(Mode == ToEven && S.x >= Least && S.x < Least + 0x1p32f))
    return Int(std::nearbyint(S.x));
  return F.eachLane<toIntegerOne<Int>>(S, Mode).x;
}

template <size_t N>
static Singles<N> symmetricUniform(FloatUnit &F, Words<N> S) {
  return convert<float>((convert<double>(S) + 0.5) / 0x1p32 - 0.5);
}

namespace {
struct Single : Undefined {
#define SCALAR_AND_PAIR(Name, Fn, ...)                                         \
  static constexpr auto F32##Name = Fn<1, ##__VA_ARGS__>;                      \
  static constexpr auto F32V2##Name = Fn<2, ##__VA_ARGS__>
  SCALAR_AND_PAIR(ADD, add, std::plus<>);
  SCALAR_AND_PAIR(SUB, add, std::minus<>);
  SCALAR_AND_PAIR(MUL, multiply, std::multiplies<>);
  SCALAR_AND_PAIR(ABSADD, absAdd);
  SCALAR_AND_PAIR(MIN, minimum);
  SCALAR_AND_PAIR(MAX, maximum);
  SCALAR_AND_PAIR(ABSMAX, absMax);
  SCALAR_AND_PAIR(CLAMP, clamp);
  SCALAR_AND_PAIR(CMPEQ, compare, Relation::Equal);
  SCALAR_AND_PAIR(CMPNE, compare, Relation::NotEqual);
  SCALAR_AND_PAIR(CMPLT, compare, Relation::Less);
  SCALAR_AND_PAIR(CMPLE, compare, Relation::LessEqual);
  SCALAR_AND_PAIR(CMPGT, compare, Relation::Greater);
  SCALAR_AND_PAIR(CMPGE, compare, Relation::GreaterEqual);
  SCALAR_AND_PAIR(SUFROMUI, symmetricUniform);
#undef SCALAR_AND_PAIR

  static constexpr auto F32DIV = multiply<1, std::divides<>>;
  static Singles<1> F32OOX(FloatUnit &F, Singles<1> S) {
    return F32DIV(F, 1, S);
  }

  static constexpr auto F32SQRT = function<std::sqrt>;
  static constexpr auto F32OORX =
      function<reciprocalRoot, Arithmetic::DivideByZero>;
  static constexpr auto F32EXP = function<std::exp>;
  static constexpr auto F32EXP2 = function<std::exp2>;
  static constexpr auto F32LN = function<std::log, Arithmetic::DivideByZero>;
  static constexpr auto F32LOG2 = function<std::log2, Arithmetic::DivideByZero>;
  static constexpr auto F32TANH = function<std::tanh>;
  static constexpr auto F32SIGM = function<sigmoid>;

  static Word F32CLASS(FloatUnit &F, Singles<1> S) {
    return F.classify(flush(S).x, false);
  }
  static Word F32V2CLASS(FloatUnit &F, Singles<2> S) {
    return F32CLASS(F, S.x) | F32CLASS(F, S.y) << 8;
  }

  static Singles<1> F32INT(FloatUnit &F, Singles<1> S, Word Mode) {
    if (Mode > TiesAway) {
      F.failAsUnknown("mode", Mode);
      return 0;
    }
    Singles<1> D = roundToWhole(flush(S).x, Mode);
    return F.unless<makeNaN>(isNaN(S), D, S);
  }

  static constexpr auto F32TOI32 = toInteger<int32_t>;
  static constexpr auto F32TOUI32 = toInteger<uint32_t>;
  static float F32FROMI32(FloatUnit &F, int32_t S) { return S; }
  static float F32FROMUI32(FloatUnit &F, Word S) { return S; }
};
} // namespace

void sim::defineSingle(Definitions &Table) { define<Single>(Table); }
