//===-- Accumulate.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The instructions that add to the accumulators, fill them and read them back.

#include "ipu/sim/isa/Accumulate.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace ipu::sim;
using llvm::bit_cast;

using Word = uint32_t;

template <typename Number>
static float addProductOne(Arithmetic &A, float Start, Number S, Number T) {
  return Sum(A, Start).add(A.operand(S), A.operand(T)).round();
}

static float addTwoProductsOne(Arithmetic &A, float Start, Half S, Half T,
                               Half U, Half V) {
  return Sum(A, Start)
      .add(A.operand(S), A.operand(T))
      .add(A.operand(U), A.operand(V))
      .round();
}

/// Adds in double precision, as Sum does.
template <size_t N, typename... Terms>
static Singles<N> addUp(Singles<N> Start, Terms... Each) {
  using Doubles = Vector<double, N>;
  Doubles Total = __builtin_convertvector(Start, Doubles);
  ((Total += __builtin_convertvector(Each, Doubles)), ...);
  return __builtin_convertvector(Total, Singles<N>);
}

template <size_t N>
static Singles<N> addProducts(FloatUnit &F, Singles<N> Start, Singles<N> S,
                              Singles<N> T) {
  using Doubles = Vector<double, N>;
  Singles<N> D =
      __builtin_convertvector(__builtin_convertvector(Start, Doubles) +
                                  __builtin_convertvector(S, Doubles) *
                                      __builtin_convertvector(T, Doubles),
                              Singles<N>);
  return F.unless<addProductOne<float>>(mayHaveTiny(Start) || mayHaveTiny(S) ||
                                            mayHaveTiny(T) || hasSpecial(D),
                                        D, Start, S, T);
}

// A single holds any product of halves exactly. One that is not 0 makes a
// denormal start vanish even from a double, so only the result needs a test.

template <size_t N>
static Singles<N> addProducts(FloatUnit &F, Singles<N> Start, Halves<N> S,
                              Halves<N> T) {
  Singles<N> D = addUp(Start, widen(S) * widen(T));
  return F.unless<addProductOne<Half>>(hasSpecial(D), D, Start, S, T);
}

template <size_t N>
static Singles<N> addProducts(FloatUnit &F, Singles<N> Start, Halves<N> S,
                              Halves<N> T, Halves<N> U, Halves<N> V) {
  Singles<N> D = addUp(Start, widen(S) * widen(T), widen(U) * widen(V));
  return F.unless<addTwoProductsOne>(hasSpecial(D), D, Start, S, T, U, V);
}

/// Adds products of \p Factors to the first \p N accumulators.
template <size_t N, typename Element, typename... Others>
static void accumulate(FloatUnit &F, Vector<Element, N> Factor,
                       Others... Factors) {
  Singles<4> First = F.getFirstAccumulators();
  if constexpr (N == 1)
    First.x = addProducts<1>(F, Singles<1>(First.x), Factor, Factors...).x;
  else if constexpr (N == 2)
    First.lo = addProducts<2>(F, First.lo, Factor, Factors...);
  else
    First = addProducts(F, First, Factor, Factors...);
  F.setFirstAccumulators(First);
}

namespace {
enum class Term { Plain, Magnitude, Square };
} // namespace

template <Term Kind, typename Lanes>
static Singles<4> addTerms(FloatUnit &F, Singles<4> Start, Lanes S) {
  Lanes One;
  if constexpr (std::is_same_v<Lanes, Halves<4>>)
    One = Half::One;
  else
    One = 1;
  return addProducts(F, Start, Kind == Term::Magnitude ? magnitude(S) : S,
                     Kind == Term::Square ? S : One);
}

template <Term Kind, typename Lanes>
static void accumulateFour(FloatUnit &F, Lanes S) {
  F.setFirstAccumulators(addTerms<Kind>(F, F.getFirstAccumulators(), S));
}

template <Term Kind> static void accumulateEight(FloatUnit &F, Halves<8> S) {
  Chains All = Chains::read(F);
  Chain &Even = All.Even[0];
  Even = {addTerms<Kind, Halves<4>>(F, Even.Low, S.lo),
          addTerms<Kind, Halves<4>>(F, Even.High, S.hi)};
  All.write(F);
}

/// Fails, and returns false, unless \p Value is below \p Limit.
static bool isKnown(FloatUnit &F, Word Value, Word Limit) {
  if (LLVM_UNLIKELY(Value >= Limit))
    F.failAsUnknown("an immediate of", Value);
  return Value < Limit;
}

IPU_SLOW_PATH static void raiseNoSecondSet(Tile &T) {
  T.raise(Exception::INVALID_OP,
          llvm::formatv("{0} has only one set of accumulators", T.Arch.Name));
}

static Singles<2> exchangeWithChain(FloatUnit &F, Singles<2> In, Word Number) {
  if (!isKnown(F, Number, 4))
    return 0;
  if (Number * Chain::Length >= F.Arch.NumAccumulators) {
    raiseNoSecondSet(F.T);
    F.Failed = true;
  }
  Chains All = Chains::read(F);
  Singles<2> Out = (Number % 2 ? All.Odd : All.Even)[Number / 2].shift(In);
  All.write(F);
  return Out;
}

namespace {
struct Accumulate : Undefined {
  static void F32MAC(FloatUnit &F, Singles<1> S, Singles<1> T) {
    accumulate(F, S, T);
  }
  static void F32V2MAC(FloatUnit &F, Singles<2> S, Singles<2> T) {
    accumulate(F, S, T);
  }
  static void F32V2AOP(FloatUnit &F, Singles<2> S, Singles<2> T, Word K) {
    if (isKnown(F, K, 1))
      accumulate(F, Singles<4>(S.xyxy), Singles<4>(T.xxyy));
  }

  static constexpr auto F32V4ACC = accumulateFour<Term::Plain, Singles<4>>;
  static constexpr auto F32V4ABSACC =
      accumulateFour<Term::Magnitude, Singles<4>>;
  static constexpr auto F32V4SQACC = accumulateFour<Term::Square, Singles<4>>;
  static constexpr auto F16V4ACC = accumulateFour<Term::Plain, Halves<4>>;
  static constexpr auto F16V4ABSACC =
      accumulateFour<Term::Magnitude, Halves<4>>;
  static constexpr auto F16V8ACC = accumulateEight<Term::Plain>;
  static constexpr auto F16V8ABSACC = accumulateEight<Term::Magnitude>;
  static constexpr auto F16V8SQACC = accumulateEight<Term::Square>;

  static void F16V2CMAC(FloatUnit &F, Halves<2> S, Halves<2> T) {
    accumulate(F, Halves<1>(S.x), Halves<1>(T.x), Halves<1>(S.y),
               Halves<1>(T.y));
  }
  static void F16V4CMAC(FloatUnit &F, Halves<4> S, Halves<4> T) {
    accumulate(F, Halves<2>(S.even), Halves<2>(T.even), Halves<2>(S.odd),
               Halves<2>(T.odd));
  }

  static Singles<2> F32V2AXPY(FloatUnit &F, Singles<2> S, Singles<2> T) {
    Singles<4> First = F.getFirstAccumulators();
    Singles<2> D = First.lo, Scale = bit_cast<float>(F.C.Float.TAS);
    First.lo = addProducts(F, T, Scale, S);
    F.setFirstAccumulators(First);
    return D;
  }

  static Halves<4> F16V4GACC(FloatUnit &F) {
    return F.toHalves(F.getFirstAccumulators());
  }

  static Halves<4> F16V4MIX(FloatUnit &F, Halves<4> S, Halves<4> T) {
    auto Scales = bit_cast<Halves<2>>(F.C.Float.TAS);
    // Adding to -0 changes nothing.
    F.setFirstAccumulators(
        addProducts<4>(F, -0.0f, Scales.xxxx, S, Scales.yyyy, T));
    return F16V4GACC(F);
  }

  static constexpr auto F32V2GINA = exchangeWithChain;
  static Halves<2> F16V2GINA(FloatUnit &F, Halves<2> S, Word Number) {
    return F.toHalves(exchangeWithChain(F, F.toSingles(S), Number));
  }

  // These two move raw bits, to transpose a 4x4 block of halves.
  static Singles<2> F16V4STACC(FloatUnit &F, Word Phase) {
    Chains All = Chains::read(F);
    Singles<2> In = 0;
    if (isKnown(F, Phase, 2) && Phase == 0)
      In = std::exchange(All.Odd[0], All.Even[0]).High.hi;
    Singles<2> D = All.Odd[0].shift(In);
    All.write(F);
    return D;
  }
  static Singles<2> F16V4ISTACC(FloatUnit &F, Halves<4> S, Halves<4> T,
                                Word Phase) {
    Chains All = Chains::read(F);
    auto Columns = bit_cast<Singles<4>>(
        __builtin_shufflevector(S, T, 0, 4, 1, 5, 2, 6, 3, 7));
    if (isKnown(F, Phase, 2)) {
      Ints<4> IsReplaced = Chain::LowUnits % 2 == int(Phase);
      Chain &Even = All.Even[0];
      Even = {IsReplaced ? Columns.xxyy : Even.Low,
              IsReplaced ? Columns.zzww : Even.High};
    }
    Singles<2> D = All.Odd[0].shift(0);
    All.write(F);
    return D;
  }
};
} // namespace

void sim::defineAccumulate(Definitions &Table) { define<Accumulate>(Table); }
