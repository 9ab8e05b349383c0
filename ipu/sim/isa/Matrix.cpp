//===-- Matrix.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// AMP, which multiplies a vector by the weights, and SLIC, which slides them
// along a sequence. Each instruction is one step of a pipeline that runs
// through the accumulators: partial sums enter at the top and results leave at
// the bottom, two at a time for each set of eight units.

#include "ipu/arch/ModeFlags.h"
#include "ipu/sim/isa/Accumulate.h"

using namespace ipu;
using namespace ipu::sim;
using llvm::bit_cast;

using Word = uint32_t;
using Singles = Vec<float, 2>;
template <size_t N> using Halves = Vec<Half, N>;
using Quarters = Vec<Quarter, 8>;

constexpr unsigned UnitsPerSet = AccumulatorFile::UnitsPerSet;
constexpr unsigned WeightsPerUnit = 4;

namespace {
/// What the flags of an instruction ask of each set.
struct Step {
  unsigned Units = 2;
  /// Which of each unit's weights to use, in elements of the input's size.
  unsigned Column = 0;
  /// AMP queues partial sums in the odd chain; SLIC works in the even alone.
  bool Queues = false;
  bool StartsRound = false;
};
} // namespace

static Step decodeAmp(FloatUnit &F, Word Flags, unsigned NumPhases) {
  unsigned Phase = mode::AmpPhase.get(Flags);
  unsigned Engines = mode::AmpEngines.get(Flags) + 1;
  if (Phase < NumPhases && Engines != 3 &&
      !(Flags & ~(mode::AmpPhase.mask() | mode::AmpEngines.mask())))
    return {2 * Engines, Phase, /*Queues=*/true, /*StartsRound=*/Phase == 0};
  F.failAsUnknown("flags of", Flags);
  return {};
}

static Step decodeHalfAmp(FloatUnit &F, Word Flags) {
  return decodeAmp(F, Flags, WeightsPerUnit);
}

static Step decodeSlic(FloatUnit &F, Word Flags) {
  if (Flags & ~(mode::SlicColumn.mask() | mode::SlicTaps.mask()))
    F.failAsUnknown("flags of", Flags);
  return {2 * (mode::FewestTaps + mode::SlicTaps.get(Flags)),
          mode::SlicColumn.get(Flags)};
}

template <typename Input>
static Input getWeight(const FloatUnit &F, unsigned Unit, unsigned Column) {
  auto *Row =
      reinterpret_cast<const char *>(&F.T.Weights[WeightsPerUnit * Unit]);
  Input Weight;
  std::memcpy(&Weight, Row + Column * sizeof Weight, sizeof Weight);
  return Weight;
}

static Vec<float, 1> unpack(FloatUnit &F, float Packed, bool IsWeight) {
  return {flush(Packed)};
}

static Vec<float, 4> unpack(FloatUnit &F, Halves<4> Packed, bool IsWeight) {
  return {F.operand(Packed[0]), F.operand(Packed[1]), F.operand(Packed[2]),
          F.operand(Packed[3])};
}

/// Scaling the inputs scales their dot products exactly.
static Vec<float, 8> unpack(FloatUnit &F, Quarters Packed, bool IsWeight) {
  BitField Field = IsWeight ? scsr::FP_INFMT_CWEI_FMT : scsr::FP_INFMT_ARF_FMT;
  Format Layout = Quarter::getLayout(Field.get(F.T.Csr[scsr::FP_INFMT]));
  int Scale = IsWeight ? 0 : llvm::SignExtend32<6>(F.T.Csr[scsr::FP_ISCL]);
  Vec<float, 8> Values;
  for (size_t I = 0; I != Values.size(); ++I)
    Values[I] = Packed[I].value(Layout) * Format::powerOfTwo(Scale);
  return Values;
}

/// Steps one set. Without \p Partials nothing enters or leaves.
template <typename Input>
[[gnu::noinline, gnu::flatten]] static Singles
step(FloatUnit &F, Step S, unsigned Set, Input X,
     std::optional<Singles> Partials) {
  unsigned First = Set * UnitsPerSet;
  float *Even = &F.accumulators().Even[First];
  float *Odd = &F.accumulators().Odd[First];
  if (S.StartsRound)
    std::swap_ranges(Even, Even + S.Units, Odd);
  Singles Out = {};
  if (Partials)
    Out = shift(S.Queues ? Odd : Even, S.Units, *Partials);
  auto Inputs = unpack(F, X, /*IsWeight=*/false);
  for (unsigned U = 0; U != S.Units; ++U) {
    auto Weights =
        unpack(F, getWeight<Input>(F, First + U, S.Column), /*IsWeight=*/true);
    Sum Total(F, Even[U]);
    for (size_t I = 0; I != Inputs.size(); ++I)
      Total.add(Inputs[I], Weights[I]);
    Even[U] = Total.round();
  }
  return Out;
}

/// Partial sums and results have two lanes for each set that is used.
template <auto Decode, typename Input, typename Partial, typename Result,
          size_t N = 2>
static Vec<Result, N> multiply(FloatUnit &F, Input X, Vec<Partial, N> P,
                               Word Flags) {
  Step S = Decode(F, Flags);
  Vec<Result, N> D;
  for (size_t I = 0; I != N; I += 2) {
    Singles Out =
        step(F, S, I / 2, X, Singles{F.widen(P[I]), F.widen(P[I + 1])});
    for (size_t Lane : {0, 1})
      if constexpr (std::is_same_v<Result, Half>)
        D[I + Lane] = F.narrowSingle(Out[Lane]);
      else
        D[I + Lane] = Out[Lane];
  }
  return D;
}

/// A weight holds two singles, so a set takes partials at every second step.
static Singles multiplySingle(FloatUnit &F, Step S, unsigned Sets, float X,
                              Singles P) {
  Singles D = {};
  for (unsigned Set = 0; Set != Sets; ++Set)
    if (S.Column % 2 == Set)
      D = step(F, S, Set, X, P);
    else
      step(F, S, Set, X, std::nullopt);
  return D;
}

namespace {
struct Matrix : Undefined {
#define AMP_AND_SLIC(Name, ...)                                                \
  static constexpr auto Name##AMP = multiply<decodeHalfAmp, __VA_ARGS__>;      \
  static constexpr auto Name##SLIC = multiply<decodeSlic, __VA_ARGS__>
  AMP_AND_SLIC(F16V4SISO, Halves<4>, float, float);
  AMP_AND_SLIC(F16V4SIHO, Halves<4>, float, Half);
  AMP_AND_SLIC(F16V4HIHO, Halves<4>, Half, Half);
  AMP_AND_SLIC(F16V4HIHOV4, Halves<4>, Half, Half, 4);
  AMP_AND_SLIC(F8V8HIHOV4, Quarters, Half, Half, 4);
#undef AMP_AND_SLIC

  static Singles F32SISOAMP(FloatUnit &F, float X, Singles P, Word Flags) {
    F.setTAS(bit_cast<Word>(X));
    return multiplySingle(F, decodeAmp(F, Flags, 2 * WeightsPerUnit), 1, X, P);
  }
  static Singles F32SISOV2AMP(FloatUnit &F, float X, Singles P, Word Flags) {
    return multiplySingle(F, decodeAmp(F, Flags, 2 * WeightsPerUnit), 2, X, P);
  }
  static Singles F32SISOSLIC(FloatUnit &F, float X, Singles P, Word Flags) {
    F.setTAS(bit_cast<Word>(X));
    Step S = decodeSlic(F, Flags & ~mode::SlicSecondWord.mask());
    S.Column = 2 * S.Column + mode::SlicSecondWord.get(Flags);
    return multiplySingle(F, S, 1, X, P);
  }
};
} // namespace

void sim::defineMatrix(Definitions &Table) { define<Matrix>(Table); }
