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

//===----------------------------------------------------------------------===//
// One lane, of any value
//===----------------------------------------------------------------------===//

/// A double holds any sum or product of halves exactly.
template <typename Operation>
static Half arithmeticOne(NoisyArithmetic &A, Half S, Half T) {
  if (S.isFinite() && T.isFinite())
    return A.narrow(Operation()(double(S.value()), double(T.value())));
  A.checkSignalling(A.operand(S), A.operand(T));
  return {Half::NaN};
}

static Half minOne(Arithmetic &A, Half S, Half T) {
  return A.narrowToNearest(A.min(S.value(), T.value()));
}

static Half maxOne(Arithmetic &A, Half S, Half T) {
  return A.narrowToNearest(A.max(S.value(), T.value()));
}

static Half clampOne(Arithmetic &A, Half S, Half Low, Half High) {
  return A.narrowToNearest(A.clamp(S.value(), Low.value(), High.value()));
}

template <Relation R> static int16_t compareOne(Arithmetic &A, Half S, Half T) {
  A.checkSignalling(S.value(), T.value());
  return holds<R>(S.value(), T.value()) ? -1 : 0;
}

template <double (*Fn)(double)> static Half functionOne(Arithmetic &A, Half S) {
  float X = S.value();
  double Result = Fn(X);
  if (std::isnan(Result))
    return A.narrowToNearest(A.makeNaN(X));
  if (std::isinf(Result) && X == 0)
    A.raise(Arithmetic::DivideByZero);
  else if (S.isFinite()) // Even a double overflows for e^1000.
    Result = std::min(Result, double(FLT_MAX));
  return A.narrowToNearest(Result);
}

static Half narrowDirectedOne(Arithmetic &A, float S, uint32_t Mode) {
  A.checkSignalling(S);
  return A.narrowDirected(S, Mode);
}

static float sumOne(Arithmetic &A, Half S, Half T) {
  return A.single(S.value() + T.value(), S.value(), T.value());
}

static Half fromQuarterOne(Arithmetic &A, Quarter S, QuarterMode Mode) {
  return A.narrowToNearest(S.value(Mode.getLayout()) * Mode.Scale);
}

static Quarter toQuarterOne(Arithmetic &A, Half S, QuarterMode Mode) {
  if (!S.isFinite()) {
    A.checkSignalling(A.operand(S));
    return {Quarter::NaN};
  }
  Format Layout = Mode.getLayout();
  uint32_t Code = Layout.encode(S.value() * Mode.Scale);
  if (Code > Layout.Largest && A.overflowGivesNaN())
    return {Quarter::NaN};
  Code = std::min(Code, Layout.Largest);
  return {uint8_t(Code && S.value() < 0 ? Code | Quarter::Sign : Code)};
}

//===----------------------------------------------------------------------===//
// Every lane, of the usual values
//===----------------------------------------------------------------------===//

/// An operand that is not finite gives a result that is not.
template <size_t N, typename Operation>
static Halves<N> arithmetic(FloatUnit &F, Halves<N> S, Halves<N> T) {
  constexpr auto One = arithmeticOne<Operation>;
  if constexpr (std::is_same_v<Operation, std::multiplies<>>)
    return F.round<One>(widen(S) * widen(T), S, T);
  else if constexpr (std::is_same_v<Operation, std::minus<>>)
    return F.roundSum<One>(widen(S), -widen(T), S, T);
  else
    return F.roundSum<One>(widen(S), widen(T), S, T);
}

template <size_t N>
static Halves<N> absAdd(FloatUnit &F, Halves<N> S, Halves<N> T) {
  return arithmetic<N, std::plus<>>(F, magnitude(S), magnitude(T));
}

template <size_t N>
static Halves<N> minimum(FloatUnit &F, Halves<N> S, Halves<N> T) {
  return F.unless<minOne>(isNaN(S) | isNaN(T), lesser(S, T), S, T);
}

template <size_t N>
static Halves<N> maximum(FloatUnit &F, Halves<N> S, Halves<N> T) {
  return F.unless<maxOne>(isNaN(S) | isNaN(T), greater(S, T), S, T);
}

template <size_t N>
static Halves<N> absMax(FloatUnit &F, Halves<N> S, Halves<N> T) {
  return maximum(F, magnitude(S), magnitude(T));
}

template <size_t N>
static Halves<N> clamp(FloatUnit &F, Halves<N> S, Halves<2> T) {
  Halves<N> Low = T.x, High = T.y;
  return F.unless<clampOne>(isNaN(S) | isNaN(Low) | isNaN(High),
                            lesser(greater(S, Low), High), S, Low, High);
}

template <size_t N, Relation R>
static Shorts<N> compare(FloatUnit &F, Halves<N> S, Halves<N> T) {
  // Unlike rank, this makes the two zeros equal.
  auto ToInteger = [](Halves<N> X) {
    return X >= Half::Sign ? -getCodes(X) : getCodes(X);
  };
  return F.unless<compareOne<R>>(
      isNaN(S) | isNaN(T), Shorts<N>(holds<R>(ToInteger(S), ToInteger(T))), S,
      T);
}

template <double (*Fn)(double)>
static Halves<2> function(FloatUnit &F, Halves<2> S) {
  return F.eachLane<functionOne<Fn>>(S);
}

template <size_t N> static Word classify(FloatUnit &F, Halves<N> S) {
  Word D = 0;
  for (size_t I = 0; I != N; ++I)
    D |= F.classify(Half{S[I]}.value(), Half{S[I]}.isDenormal()) << 8 * I;
  return D;
}

template <size_t N>
static Singles<N> sum(FloatUnit &F, Halves<N> S, Halves<N> T) {
  Singles<N> D = widen(S) + widen(T);
  return F.unless<sumOne>(isNaN(D), D, S, T);
}

template <size_t N>
static Halves<N> symmetricUniform(FloatUnit &F, Halves<N> S) {
  return narrow((convert<float>(S) + 0.5f) / 0x1p16f - 0.5f);
}

template <size_t N> static Singles<N> toSingles(FloatUnit &F, Halves<N> S) {
  return F.toSingles(S);
}
template <size_t N> static Halves<N> toHalves(FloatUnit &F, Singles<N> S) {
  uint32_t Mode = F.takeRounding();
  if (LLVM_UNLIKELY(Mode != ToEven && !wcsr::FP_CTL_ESR.get(F.C.Float.Control)))
    return F.eachLane<narrowDirectedOne>(S, Mode);
  return F.toHalves(S);
}

/// Graphcore's compiler selects F143 with bit 1 alone, its notes with bit 0,
/// and PopLibs with both.
static QuarterMode getQuarterMode(const FloatUnit &F) {
  return {(F.C.Float.QuarterFormat & 3) != 0,
          Format::powerOfTwo(llvm::SignExtend32<6>(F.C.Float.QuarterScale))};
}

template <size_t N> static Halves<N> fromQuarters(FloatUnit &F, Quarters<N> S) {
  QuarterMode Mode = getQuarterMode(F);
  Halves<N> D = narrow(widen(S, Mode.getLayout()) * Mode.Scale);
  return F.unless<fromQuarterOne>(isNotFinite(D), D, S, Mode);
}

template <size_t N> static Quarters<N> toQuarters(FloatUnit &F, Halves<N> S) {
  return F.eachLane<toQuarterOne>(S, getQuarterMode(F));
}

namespace {
struct HalfPrecision : Undefined {
#define VECTORS(Name, Fn, ...)                                                 \
  static constexpr auto F16V2##Name = Fn<2, ##__VA_ARGS__>;                    \
  static constexpr auto F16V4##Name = Fn<4, ##__VA_ARGS__>
  VECTORS(ADD, arithmetic, std::plus<>);
  VECTORS(SUB, arithmetic, std::minus<>);
  VECTORS(MUL, arithmetic, std::multiplies<>);
  VECTORS(ABSADD, absAdd);
  VECTORS(MIN, minimum);
  VECTORS(MAX, maximum);
  VECTORS(ABSMAX, absMax);
  VECTORS(CLAMP, clamp);
  VECTORS(CMPEQ, compare, Relation::Equal);
  VECTORS(CMPNE, compare, Relation::NotEqual);
  VECTORS(CMPLT, compare, Relation::Less);
  VECTORS(CMPLE, compare, Relation::LessEqual);
  VECTORS(CMPGT, compare, Relation::Greater);
  VECTORS(CMPGE, compare, Relation::GreaterEqual);
  VECTORS(CLASS, classify);
  VECTORS(SUFROMUI, symmetricUniform);
#undef VECTORS

  static constexpr auto F16V2EXP = function<std::exp>;
  static constexpr auto F16V2EXP2 = function<std::exp2>;
  static constexpr auto F16V2LN = function<std::log>;
  static constexpr auto F16V2LOG2 = function<std::log2>;
  static constexpr auto F16V2TANH = function<std::tanh>;
  static constexpr auto F16V2SIGM = function<sigmoid>;

  static Singles<1> F16V2SUM(FloatUnit &F, Halves<2> S) {
    return sum<1>(F, S.x, S.y);
  }
  static Singles<2> F16V4SUM(FloatUnit &F, Halves<4> S) {
    return sum<2>(F, S.even, S.odd);
  }
  static Halves<2> F16V2MAXC(FloatUnit &F, Halves<2> S) {
    return maximum<2>(F, S.xx, S.yy);
  }
  static Halves<2> F16V4MAXC(FloatUnit &F, Halves<4> S) {
    return maximum<2>(F, S.even, S.odd);
  }

  static Singles<1> F16TOF32(FloatUnit &F, Halves<2> S) {
    return toSingles<1>(F, S.x);
  }
  static constexpr auto F16V2TOF32 = toSingles<2>;
  static Halves<2> F32TOF16(FloatUnit &F, Singles<1> S) {
    return toHalves<1>(F, S).xx;
  }
  static constexpr auto F32V2TOF16 = toHalves<2>;
  static constexpr auto F32V4TOF16 = toHalves<4>;

  static Halves<2> F8V2TOF16(FloatUnit &F, Quarters<4> S) {
    return fromQuarters<2>(F, S.lo);
  }
  static constexpr auto F8V4TOF16 = fromQuarters<4>;
  static Word F16V2TOF8(FloatUnit &F, Halves<2> S) {
    return llvm::bit_cast<uint16_t>(toQuarters(F, S));
  }
  static constexpr auto F16V8TOF8 = toQuarters<8>;

  static Vec<uint8_t, 4> F8V4CLASS(FloatUnit &F, Vec<Quarter, 4> S) {
    Format Layout = getQuarterMode(F).getLayout();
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
