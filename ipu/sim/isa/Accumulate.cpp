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
/// Two singles that are only moved, and so are not flushed.
using Pair = uint64_t;
using Singles = Vec<float, 2>;
template <size_t N> using Halves = Vec<Half, N>;

constexpr unsigned Units = AccumulatorFile::UnitsPerSet;

static void addProduct(FloatUnit &F, unsigned Unit, float S, float T) {
  float &E = F.accumulators().Even[Unit];
  E = Sum(F, E).add(S, T).round();
}

namespace {
enum class Term { Plain, Magnitude, Square };
} // namespace

template <typename Element, size_t N, Term Kind>
static void accumulate(FloatUnit &F, Vec<Element, N> S) {
  for (size_t I = 0; I != N; ++I) {
    float X = F.operand(S[I]);
    addProduct(F, I, Kind == Term::Magnitude ? std::abs(X) : X,
               Kind == Term::Square ? X : 1);
  }
}

template <size_t N>
static void accumulatePairs(FloatUnit &F, Halves<N> S, Halves<N> T) {
  for (size_t I = 0; I != N; I += 2) {
    float &E = F.accumulators().Even[I / 2];
    E = Sum(F, E)
            .add(F.operand(S[I]), F.operand(T[I]))
            .add(F.operand(S[I + 1]), F.operand(T[I + 1]))
            .round();
  }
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

static Singles exchangeWithChain(FloatUnit &F, Singles In, Word Chain) {
  if (!isKnown(F, Chain, 4))
    return {};
  if (Chain * Units >= F.T.Arch.NumAccumulators) {
    raiseNoSecondSet(F.T);
    F.Failed = true;
  }
  AccumulatorFile &A = F.accumulators();
  return shift(&(Chain % 2 ? A.Odd : A.Even)[Chain / 2 * Units], Units, In);
}

namespace {
struct Accumulate : Undefined {
  static void F32MAC(FloatUnit &F, float S, float T) { addProduct(F, 0, S, T); }
  static void F32V2MAC(FloatUnit &F, Singles S, Singles T) {
    addProduct(F, 0, S[0], T[0]);
    addProduct(F, 1, S[1], T[1]);
  }
  static void F32V2AOP(FloatUnit &F, Singles S, Singles T, Word K) {
    if (isKnown(F, K, 1))
      for (unsigned U = 0; U != 4; ++U)
        addProduct(F, U, S[U % 2], T[U / 2]);
  }

  static constexpr auto F32V4ACC = accumulate<float, 4, Term::Plain>;
  static constexpr auto F32V4ABSACC = accumulate<float, 4, Term::Magnitude>;
  static constexpr auto F32V4SQACC = accumulate<float, 4, Term::Square>;
  static constexpr auto F16V4ACC = accumulate<Half, 4, Term::Plain>;
  static constexpr auto F16V4ABSACC = accumulate<Half, 4, Term::Magnitude>;
  static constexpr auto F16V8ACC = accumulate<Half, 8, Term::Plain>;
  static constexpr auto F16V8ABSACC = accumulate<Half, 8, Term::Magnitude>;
  static constexpr auto F16V8SQACC = accumulate<Half, 8, Term::Square>;
  static constexpr auto F16V2CMAC = accumulatePairs<2>;
  static constexpr auto F16V4CMAC = accumulatePairs<4>;

  static Singles F32V2AXPY(FloatUnit &F, Singles S, Singles T) {
    float Scale = flush(bit_cast<float>(F.C.Float.TAS));
    Singles D;
    for (unsigned I = 0; I != 2; ++I)
      D[I] = std::exchange(F.accumulators().Even[I],
                           Sum(F, T[I]).add(Scale, S[I]).round());
    return D;
  }

  static Halves<4> F16V4GACC(FloatUnit &F) {
    Halves<4> D;
    for (unsigned I = 0; I != 4; ++I)
      D[I] = F.narrowSingle(F.accumulators().Even[I]);
    return D;
  }

  static Halves<4> F16V4MIX(FloatUnit &F, Halves<4> S, Halves<4> T) {
    auto Scales = bit_cast<Halves<2>>(F.C.Float.TAS);
    Halves<4> D = F16V4GACC(F);
    for (unsigned I = 0; I != 4; ++I)
      F.accumulators().Even[I] = Sum(F)
                                     .add(F.operand(Scales[0]), F.operand(S[I]))
                                     .add(F.operand(Scales[1]), F.operand(T[I]))
                                     .round();
    return D;
  }

  static Singles F32V2GINA(FloatUnit &F, Pair S, Word Chain) {
    return exchangeWithChain(F, bit_cast<Singles>(S), Chain);
  }
  static Halves<2> F16V2GINA(FloatUnit &F, Halves<2> S, Word Chain) {
    Singles D = exchangeWithChain(F, {F.widen(S[0]), F.widen(S[1])}, Chain);
    return {F.narrowSingle(D[0]), F.narrowSingle(D[1])};
  }

  // These two move raw bits, to transpose a 4x4 block of halves.
  static Singles F16V4STACC(FloatUnit &F, Word Phase) {
    AccumulatorFile &A = F.accumulators();
    if (!isKnown(F, Phase, 2) || Phase == 1)
      return shift(A.Odd.data(), Units, {});
    std::copy_n(&A.Even[2], Units - 2, A.Odd.data());
    return {A.Even[0], A.Even[1]};
  }
  static Singles F16V4ISTACC(FloatUnit &F, Halves<4> S, Halves<4> T,
                             Word Phase) {
    AccumulatorFile &A = F.accumulators();
    if (isKnown(F, Phase, 2))
      for (unsigned C = 0; C != 4; ++C)
        A.Even[2 * C + Phase] = bit_cast<float>(Halves<2>{S[C], T[C]});
    return shift(A.Odd.data(), Units, {});
  }
};
} // namespace

void sim::defineAccumulate(Definitions &Table) { define<Accumulate>(Table); }
