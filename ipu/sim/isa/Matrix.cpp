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

constexpr unsigned WeightsPerUnit = WeightFile::RegistersPerUnit;

namespace {
/// What the flags of an instruction ask of each set.
struct Step {
  int Units = 2;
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
    return {int(2 * Engines), Phase, /*Queues=*/true,
            /*StartsRound=*/Phase == 0};
  F.failAsUnknown("flags of", Flags);
  return {};
}

static Step decodeHalfAmp(FloatUnit &F, Word Flags) {
  return decodeAmp(F, Flags, WeightsPerUnit);
}

static Step decodeSlic(FloatUnit &F, Word Flags) {
  if (Flags & ~(mode::SlicColumn.mask() | mode::SlicTaps.mask()))
    F.failAsUnknown("flags of", Flags);
  return {int(2 * (mode::FewestTaps + mode::SlicTaps.get(Flags))),
          mode::SlicColumn.get(Flags)};
}

//===----------------------------------------------------------------------===//
// Dot products, of any values
//===----------------------------------------------------------------------===//

namespace {
/// An input, with all that is needed to multiply it by one set's weights.
template <typename Lanes> struct Product {
  Lanes X;
  /// The registers of the set's first unit.
  const uint64_t *Weights;
  unsigned Column;
  /// Scaling the inputs scales their dot products exactly.
  QuarterMode OfInput, OfWeights;
};
} // namespace

static float getOperand(Arithmetic &, float Lane, QuarterMode) {
  return flush(Lane);
}
static float getOperand(Arithmetic &A, uint16_t Lane, QuarterMode) {
  return A.operand(Half{Lane});
}
static float getOperand(Arithmetic &, uint8_t Lane, QuarterMode Mode) {
  return Quarter{Lane}.value(Mode.getLayout()) * Mode.Scale;
}

/// A \p Unit of -1 takes no part.
template <typename Lanes>
static float addDotProductOne(Arithmetic &A, float Start, int32_t Unit,
                              Product<Lanes> P) {
  if (Unit < 0)
    return Start;
  Lanes W;
  std::memcpy(
      &W,
      reinterpret_cast<const char *>(P.Weights + WeightsPerUnit * Unit) +
          P.Column * sizeof W,
      sizeof W);
  Sum Total(A, Start);
  for (size_t I = 0; I != __builtin_vectorelements(Lanes); ++I)
    Total.add(getOperand(A, P.X[I], P.OfInput),
              getOperand(A, W[I], P.OfWeights));
  return Total.round();
}

//===----------------------------------------------------------------------===//
// Dot products, of the usual values
//===----------------------------------------------------------------------===//

namespace {
/// An input as numbers, and the weights of the same type.
template <size_t N> struct Operands {
  std::array<double, N> X;
  WeightFile::Encoding Encoding;
  QuarterMode OfInput = {}, OfWeights = {};
};
} // namespace

template <bool IsWide>
LLVM_ATTRIBUTE_ALWAYS_INLINE static Operands<1> unpack(FloatUnit &,
                                                       Singles<1> X) {
  return {{flush(X).x}, WeightFile::Single};
}

template <bool IsWide>
LLVM_ATTRIBUTE_ALWAYS_INLINE static Operands<4> unpack(FloatUnit &,
                                                       Halves<4> X) {
  auto S = __builtin_convertvector(widen<IsWide>(X), Vector<double, 4>);
  return {{S.x, S.y, S.z, S.w}, WeightFile::Half};
}

template <bool IsWide>
LLVM_ATTRIBUTE_ALWAYS_INLINE static Operands<8> unpack(FloatUnit &F,
                                                       Quarters<8> X) {
  uint32_t Formats = F.T.Csr[scsr::FP_INFMT];
  QuarterMode OfInput = {
      scsr::FP_INFMT_ARF_FMT.get(Formats) != 0,
      Format::powerOfTwo(llvm::SignExtend32<6>(F.T.Csr[scsr::FP_ISCL]))};
  QuarterMode OfWeights = {scsr::FP_INFMT_CWEI_FMT.get(Formats) != 0, 1};
  Singles<4> S = widen(Quarters<4>(X.lo), OfInput.getLayout()) * OfInput.Scale;
  Singles<4> T = widen(Quarters<4>(X.hi), OfInput.getLayout()) * OfInput.Scale;
  return {{S.x, S.y, S.z, S.w, T.x, T.y, T.z, T.w},
          OfWeights.IsF143 ? WeightFile::F143 : WeightFile::F152,
          OfInput,
          OfWeights};
}

/// Adds to \p Start, as Sum does, for the four units from \p First.
template <size_t N>
LLVM_ATTRIBUTE_ALWAYS_INLINE static Singles<4>
addDotProducts(Singles<4> Start, const Operands<N> &In,
               const WeightFile::Numbers &Weights, unsigned Column,
               unsigned First) {
  // The products are exact, so fusing them changes nothing.
#pragma clang fp contract(on)
  using Doubles = Vector<double, 4>;
  Doubles Total = __builtin_convertvector(Start, Doubles), W;
#pragma unroll
  for (size_t I = 0; I != N; ++I) {
    std::memcpy(&W, &Weights.At[Column * N + I][First], sizeof W);
    Total = Total + W * In.X[I];
  }
  return __builtin_convertvector(Total, Singles<4>);
}

/// Steps one set. Without \p Partials nothing enters or leaves.
template <bool IsWide, typename Input>
LLVM_ATTRIBUTE_ALWAYS_INLINE static Singles<2>
step(FloatUnit &F, Chains &All, Step S, unsigned Set, Input X,
     const Singles<2> *Partials) {
  auto In = unpack<IsWide>(F, X);
  const WeightFile::Numbers &Weights = F.T.Weights.getNumbers(In.Encoding);
  Chain &Even = All.Even[Set], &Odd = All.Odd[Set];
  if (S.StartsRound) {
    Chain Results = Even;
    Even.take(Odd, S.Units);
    Odd.take(Results, S.Units);
  }
  Singles<2> Out = 0;
  if (Partials)
    Out = S.Queues ? Odd.shift(*Partials, S.Units)
                   : Even.shift(*Partials, S.Units);

  unsigned First = Set * Chain::Length;
  Chain Sums = {addDotProducts(Even.Low, In, Weights, S.Column, First),
                addDotProducts(Even.High, In, Weights, S.Column, First + 4)};
  // Units that take no part can only make this test cautious. A denormal start
  // vanishes beside any product of halves or quarters that is not 0.
  Ints<4> Special = findSpecial(Sums.Low) | findSpecial(Sums.High);
  if constexpr (std::is_same_v<Input, Singles<1>>)
    Special |= isDenormal(Even.Low) | isDenormal(Even.High);
  if (LLVM_UNLIKELY(any(Special))) {
    Product<Input> P = {X, &F.T.Weights.get()[WeightsPerUnit * First], S.Column,
                        In.OfInput, In.OfWeights};
    Sums = {
        F.eachLane<addDotProductOne<Input>>(
            Even.Low, Chain::LowUnits | (Chain::LowUnits >= S.Units), P),
        F.eachLane<addDotProductOne<Input>>(
            Even.High, Chain::HighUnits | (Chain::HighUnits >= S.Units), P)};
  }
  Even.take(Sums, S.Units);
  return Out;
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

namespace {
/// Partial sums and results have two lanes for each set that is used.
template <typename Input, typename Partials, typename Results>
struct MultiplyNarrow {
  template <bool IsWide>
  LLVM_ATTRIBUTE_ALWAYS_INLINE static Results run(FloatUnit &F, Step S, Input X,
                                                  Partials P) {
    constexpr size_t N = __builtin_vectorelements(Results);
    Singles<N> In, Out;
    if constexpr (std::is_same_v<Partials, Singles<N>>)
      In = flush(P);
    else
      In = F.toSingles<IsWide>(P);

    Chains All = Chains::read(F);
    Singles<2> Pair = In.xy;
    Out.xy = step<IsWide>(F, All, S, 0, X, &Pair);
    if constexpr (N == 4) {
      Pair = In.zw;
      Out.zw = step<IsWide>(F, All, S, 1, X, &Pair);
    }
    All.write(F);

    if constexpr (std::is_same_v<Results, Singles<N>>)
      return Out;
    else
      return F.toHalves<IsWide>(Out);
  }
};

/// A weight holds two singles, so a set takes partials at every second step.
template <unsigned Sets> struct MultiplySingles {
  template <bool IsWide>
  LLVM_ATTRIBUTE_ALWAYS_INLINE static Singles<2>
  run(FloatUnit &F, Step S, Singles<1> X, Singles<2> P) {
    P = flush(P);
    bool IsFirst = S.Column % 2 == 0;
    Chains All = Chains::read(F);
    Singles<2> D = step<IsWide>(F, All, S, 0, X, IsFirst ? &P : nullptr);
    if constexpr (Sets == 2) {
      Singles<2> Second = step<IsWide>(F, All, S, 1, X, IsFirst ? nullptr : &P);
      D = IsFirst ? D : Second;
    }
    All.write(F);
    return D;
  }
};
} // namespace

#if defined(__x86_64__) && !defined(__AVX2__)
/// Nearly every step uses all the units, and then needs no masks.
template <typename Kernel, typename... Values>
[[gnu::target("avx2,fma,f16c"), gnu::flatten]] static auto
runWide(FloatUnit &F, Step S, Values... V) {
  S.Units = Chain::Length;
  return Kernel::template run<true>(F, S, V...);
}

/// Code for the baseline chooses the host's wider vectors as it runs.
template <typename Kernel, typename... Values>
static auto runKernel(FloatUnit &F, Step S, Values... V) {
  if (LLVM_LIKELY(S.Units == Chain::Length &&
                  __builtin_cpu_supports("x86-64-v3")))
    return runWide<Kernel>(F, S, V...);
  return Kernel::template run<false>(F, S, V...);
}
#else
template <typename Kernel, typename... Values>
static auto runKernel(FloatUnit &F, Step S, Values... V) {
  return Kernel::template run<HasHalfConversions>(F, S, V...);
}
#endif

template <auto Decode, typename Input, typename Partials, typename Results>
static Results multiply(FloatUnit &F, Input X, Partials P, Word Flags) {
  return runKernel<MultiplyNarrow<Input, Partials, Results>>(
      F, Decode(F, Flags), X, P);
}

namespace {
struct Matrix : Undefined {
#define AMP_AND_SLIC(Name, ...)                                                \
  static constexpr auto Name##AMP = multiply<decodeHalfAmp, __VA_ARGS__>;      \
  static constexpr auto Name##SLIC = multiply<decodeSlic, __VA_ARGS__>
  AMP_AND_SLIC(F16V4SISO, Halves<4>, Singles<2>, Singles<2>);
  AMP_AND_SLIC(F16V4SIHO, Halves<4>, Singles<2>, Halves<2>);
  AMP_AND_SLIC(F16V4HIHO, Halves<4>, Halves<2>, Halves<2>);
  AMP_AND_SLIC(F16V4HIHOV4, Halves<4>, Halves<4>, Halves<4>);
  AMP_AND_SLIC(F8V8HIHOV4, Quarters<8>, Halves<4>, Halves<4>);
#undef AMP_AND_SLIC

  static Singles<2> F32SISOAMP(FloatUnit &F, Singles<1> X, Singles<2> P,
                               Word Flags) {
    F.setTAS(bit_cast<Word>(flush(X)));
    return runKernel<MultiplySingles<1>>(
        F, decodeAmp(F, Flags, 2 * WeightsPerUnit), X, P);
  }
  static Singles<2> F32SISOV2AMP(FloatUnit &F, Singles<1> X, Singles<2> P,
                                 Word Flags) {
    return runKernel<MultiplySingles<2>>(
        F, decodeAmp(F, Flags, 2 * WeightsPerUnit), X, P);
  }
  static Singles<2> F32SISOSLIC(FloatUnit &F, Singles<1> X, Singles<2> P,
                                Word Flags) {
    F.setTAS(bit_cast<Word>(flush(X)));
    Step S = decodeSlic(F, Flags & ~mode::SlicSecondWord.mask());
    S.Column = 2 * S.Column + mode::SlicSecondWord.get(Flags);
    return runKernel<MultiplySingles<1>>(F, S, X, P);
  }
};
} // namespace

void sim::defineMatrix(Definitions &Table) { define<Matrix>(Table); }
