//===-- FloatUnit.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_ISA_FLOATUNIT_H
#define IPU_SIM_ISA_FLOATUNIT_H

#include "ipu/sim/isa/Define.h"
#include "ipu/sim/isa/Formats.h"

namespace ipu::sim {

inline bool isSignalling(float X) {
  return std::isnan(X) && !(llvm::bit_cast<uint32_t>(X) & 0x00400000);
}

inline double sigmoid(double X) { return 1 / (1 + std::exp(-X)); }

/// The Issue of a floating-point instruction. It gathers exception flags, and
/// holds back changes to the worker's state until it knows that none traps.
class FloatUnit : public Issue {
public:
  using Issue::Issue;

  /// The bits of $FP_STS, and the bits of $FP_CTL that make them trap.
  enum Flag : uint32_t {
    Invalid = wcsr::FP_STS_INV.mask(),
    DivideByZero = wcsr::FP_STS_DIV0.mask(),
    Overflow = wcsr::FP_STS_OFLO.mask(),
  };

  /// Every NaN that arithmetic makes. The chip's is unknown.
  static constexpr float NaN = __builtin_nanf("");

  void raise(Flag F) { Flags |= F; }

  /// Takes the host's \p Result of an operation on \p S and \p T to the tile's.
  /// \p Infinite is what an infinity from finite operands means.
  float single(float Result, float S, float T = 0, Flag Infinite = Overflow) {
    uint32_t Exponent = llvm::bit_cast<uint32_t>(Result) >> 23 & 0xff;
    if (LLVM_LIKELY(Exponent != 0xff))
      return flush(Result);
    Flags |= getSpecialFlags(Result, S, T, Infinite);
    return std::isnan(Result) ? NaN : Result;
  }

  /// Only a quiet NaN operand excuses a NaN result.
  float makeNaN(float S, float T = 0) {
    if (!std::isunordered(S, T))
      raise(Invalid);
    checkSignalling(S, T);
    return NaN;
  }

  void checkSignalling(float S, float T = 0) {
    if (LLVM_UNLIKELY(std::isunordered(S, T)))
      Flags |= getSpecialFlags(NaN, S, T, Invalid);
  }

  /// A half as arithmetic takes it, which has no use for an infinity.
  float operand(Half S) {
    float X = S.value();
    return LLVM_UNLIKELY(std::isinf(X)) ? makeNaN(X) : X;
  }
  float operand(float S) { return S; }

  float widen(Half S) {
    float X = S.value();
    return LLVM_UNLIKELY(std::isnan(X)) ? makeNaN(X) : X;
  }
  float widen(float S) { return S; }

  /// Rounds as $FP_CTL.ESR says.
  [[gnu::always_inline]] Half narrow(double X) {
    std::optional<uint64_t> Noise;
    if (LLVM_UNLIKELY(wcsr::FP_CTL_ESR.get(C.Float.Control)))
      Noise = random();
    return toHalf(X, Noise);
  }
  Half narrowToNearest(double X) { return toHalf(X, std::nullopt); }
  Half narrowSingle(float S) {
    checkSignalling(S);
    return narrow(S);
  }

  /// Notes an overflow of a small format, which never gives infinity.
  bool overflowGivesNaN() {
    raise(Overflow);
    return wcsr::FP_CTL_NANOO.get(C.Float.Control);
  }

  // These pass over a NaN, and put -0 below +0.
  float min(float S, float T) { return choose(S, T, isBelow(S, T)); }
  float max(float S, float T) { return choose(S, T, isBelow(T, S)); }

  float clamp(float S, float Low, float High) {
    return std::isnan(S) ? makeNaN(S) : min(max(S, Low), High);
  }

  /// The class code of a value of any format.
  uint8_t classify(float X, bool IsDenormal);

  /// One draw from the worker's generator.
  uint64_t random() {
    if (!Random)
      Random = C.Float.Random;
    auto &[S0, S1] = *Random;
    uint64_t Xor = S0 ^ S1, And = S0 & S1;
    S0 = llvm::rotl(S0, 55) ^ Xor ^ Xor << 14;
    S1 = llvm::rotl(Xor, 36);
    return Xor ^ (llvm::rotl(And, 1) | llvm::rotl(And, 2));
  }

  AccumulatorFile &accumulators() {
    AccumulatorFile &Next = C.Accumulators[!C.Float.Bank];
    if (!std::exchange(Accumulates, true))
      Next = C.Accumulators[C.Float.Bank];
    return Next;
  }

  void setTAS(uint32_t Value) { TAS = Value; }

  /// Stops the tile, since this \p Value of \p What has no known meaning.
  void failAsUnknown(const char *What, uint32_t Value) {
    raiseUnknown(T, I, What, Value);
    Failed = true;
  }

  bool finish() {
    if (LLVM_UNLIKELY(Flags || wcsr::FP_CTL_RND.get(C.Float.Control)))
      require(reportFlags(T, C, I, Flags));
    if (Failed)
      return false;
    if (Random)
      C.Float.Random = *Random;
    if (TAS)
      C.Float.TAS = *TAS;
    if (Accumulates)
      C.Float.Bank = !C.Float.Bank;
    return true;
  }

private:
  static bool isBelow(float S, float T) {
    return S == T ? std::signbit(S) : S < T;
  }

  float choose(float S, float T, bool First) {
    if (LLVM_LIKELY(!std::isunordered(S, T)))
      return First ? S : T;
    checkSignalling(S, T);
    return !std::isnan(S) ? S : !std::isnan(T) ? T : NaN;
  }

  [[gnu::always_inline]] Half toHalf(double X, std::optional<uint64_t> Noise) {
    uint32_t Code = Half::Layout.encode(X, Noise);
    if (LLVM_UNLIKELY(Code > Half::Layout.Largest)) {
      if (std::isnan(X) || (!std::isinf(X) && overflowGivesNaN()))
        return {Half::NaN};
      Code = std::isinf(X) ? Half::Infinity : Half::Layout.Largest;
    }
    return {uint16_t(std::signbit(X) ? Code | Half::Sign : Code)};
  }

  // These are static so that a handler can keep its FloatUnit in registers.
  /// The flags for a \p Result that is not finite.
  IPU_SLOW_PATH static uint32_t getSpecialFlags(float Result, float S, float T,
                                                Flag Infinite);
  IPU_SLOW_PATH static void raiseUnknown(Tile &T, const Op &I, const char *What,
                                         uint32_t Value);
  /// Returns false if it has raised an exception.
  IPU_SLOW_PATH static bool reportFlags(Tile &T, Context &C, const Op &I,
                                        uint32_t Flags);

  uint32_t Flags = 0;
  bool Accumulates = false;
  std::optional<RandomState> Random;
  std::optional<uint32_t> TAS;
};

template <size_t N, auto Fn> struct Lanewise;

template <size_t N, typename Result, typename... Operands,
          Result (*Fn)(FloatUnit &, Operands...)>
struct Lanewise<N, Fn> {
  [[gnu::always_inline, gnu::flatten]] static Vec<Result, N>
  apply(FloatUnit &F, Vec<Operands, N>... Vectors) {
    Vec<Result, N> D;
    for (size_t I = 0; I != N; ++I)
      D[I] = Fn(F, Vectors[I]...);
    return D;
  }
};

/// The definition that applies \p Fn to each of \p N lanes.
template <size_t N, auto Fn> constexpr auto Lanes = Lanewise<N, Fn>::apply;

} // namespace ipu::sim

#endif // IPU_SIM_ISA_FLOATUNIT_H
