//===-- Arithmetic.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_ISA_ARITHMETIC_H
#define IPU_SIM_ISA_ARITHMETIC_H

// The tile's floating-point rules in full, one number at a time: flushing,
// NaNs, exception flags, saturation and stochastic rounding.

#include "ipu/sim/isa/Define.h"
#include "ipu/sim/isa/Formats.h"

namespace ipu::sim {

inline bool isSignalling(float X) {
  return std::isnan(X) && !(llvm::bit_cast<uint32_t>(X) & 0x00400000);
}

inline double sigmoid(double X) { return 1 / (1 + std::exp(-X)); }

/// One draw from a worker's generator.
inline uint64_t draw(RandomState &State) {
  auto &[S0, S1] = State;
  uint64_t Xor = S0 ^ S1, And = S0 & S1;
  S0 = llvm::rotl(S0, 55) ^ Xor ^ Xor << 14;
  S1 = llvm::rotl(Xor, 36);
  return Xor ^ (llvm::rotl(And, 1) | llvm::rotl(And, 2));
}

/// The values of $FP_CTL.RND, and of the last operand of f32int.
enum Rounding : uint32_t { ToEven, Upward, Downward, ToZero, TiesAway };

inline float roundToWhole(float X, uint32_t Mode) {
  return Mode == ToEven     ? std::nearbyint(X)
         : Mode == Upward   ? std::ceil(X)
         : Mode == Downward ? std::floor(X)
         : Mode == ToZero   ? std::trunc(X)
                            : std::round(X);
}

/// Gathers the exception flags of one instruction.
class Arithmetic {
public:
  /// \p Control is the value of $FP_CTL.
  explicit Arithmetic(uint32_t Control) : Control(Control) {}

  /// The bits of $FP_STS, and the bits of $FP_CTL that make them trap.
  enum Flag : uint32_t {
    Invalid = wcsr::FP_STS_INV.mask(),
    DivideByZero = wcsr::FP_STS_DIV0.mask(),
    Overflow = wcsr::FP_STS_OFLO.mask(),
  };

  /// Every NaN that arithmetic makes: 0x7fd9c07e.
  static constexpr float NaN = __builtin_nanf("0x19c07e");

  void raise(Flag F) { Flags |= F; }
  uint32_t getFlags() const { return Flags; }

  /// Takes the host's \p Result of an operation on \p S and \p T to the tile's.
  /// \p Infinite is what an infinity from finite operands means.
  float single(float Result, float S, float T = 0, Flag Infinite = Overflow) {
    uint32_t Exponent = llvm::bit_cast<uint32_t>(Result) >> 23 & 0xff;
    if (LLVM_LIKELY(Exponent != 0xff))
      return flush(Result);
    if (std::isnan(Result))
      return makeNaN(S, T);
    if (std::isfinite(S) && std::isfinite(T))
      raise(Infinite);
    return Result;
  }

  /// Only a quiet NaN operand excuses a NaN result.
  float makeNaN(float S, float T = 0) {
    if (!std::isunordered(S, T))
      raise(Invalid);
    checkSignalling(S, T);
    return NaN;
  }

  void checkSignalling(float S, float T = 0) {
    if (LLVM_UNLIKELY(std::isunordered(S, T)) &&
        (isSignalling(S) || isSignalling(T)))
      raise(Invalid);
  }

  /// A half as arithmetic takes it, which has no use for an infinity.
  float operand(Half S) {
    float X = S.value();
    return LLVM_UNLIKELY(std::isinf(X)) ? makeNaN(X) : X;
  }
  float operand(float S) { return S; }

  Half narrowToNearest(double X) { return toHalf(X, std::nullopt); }

  /// \p Mode must not be ToEven. Each other is a fixed amount of noise.
  Half narrowDirected(double X, uint32_t Mode) {
    bool IsOutward = Mode == (X < 0 ? Downward : Upward) && X != 0;
    return toHalf(X, Mode == TiesAway ? 1ull << 63 : IsOutward ? ~0ull : 0);
  }

  /// Notes an overflow of a small format, which never gives infinity.
  bool overflowGivesNaN() {
    raise(Overflow);
    return wcsr::FP_CTL_NANOO.get(Control);
  }

  // These pass over a NaN, and put -0 below +0.
  float min(float S, float T) { return choose(S, T, isBelow(S, T)); }
  float max(float S, float T) { return choose(S, T, isBelow(T, S)); }

  float clamp(float S, float Low, float High) {
    return std::isnan(S) ? makeNaN(S) : min(max(S, Low), High);
  }

protected:
  Half toHalf(double X, std::optional<uint64_t> Noise) {
    uint32_t Code = Half::Layout.encode(X, Noise);
    if (LLVM_UNLIKELY(Code > Half::Layout.Largest)) {
      if (std::isnan(X) || (!std::isinf(X) && overflowGivesNaN()))
        return {Half::NaN};
      Code = std::isinf(X) ? Half::Infinity : Half::Layout.Largest;
    }
    return {uint16_t(std::signbit(X) ? Code | Half::Sign : Code)};
  }

  const uint32_t Control;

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

  uint32_t Flags = 0;
};

/// For the instructions whose halves may be rounded stochastically.
class NoisyArithmetic : public Arithmetic {
public:
  NoisyArithmetic(uint32_t Control, RandomState Random)
      : Arithmetic(Control), Random(Random) {}

  /// Rounds as $FP_CTL.ESR says.
  Half narrow(double X) {
    return wcsr::FP_CTL_ESR.get(Control) ? toHalf(X, draw(Random))
                                         : narrowToNearest(X);
  }

  RandomState Random;
};

/// A sum of products, which is rounded to a single only at the end.
class Sum {
public:
  Sum(Arithmetic &A, float Start) : A(A) { add(flush(Start)); }

  /// No product or sum of singles overflows a double.
  Sum &add(float S, float T = 1) {
    Total += double(S) * T;
    if (LLVM_UNLIKELY(std::isnan(Total))) {
      A.checkSignalling(S, T);
      HasNaNOperand |= std::isunordered(S, T);
    }
    return *this;
  }

  float round() const {
    float Result = Total;
    if (LLVM_LIKELY(std::isfinite(Result)))
      return flush(Result);
    if (std::isnan(Total))
      return HasNaNOperand ? Arithmetic::NaN : A.makeNaN(0);
    if (std::isfinite(Total))
      A.raise(Arithmetic::Overflow);
    return Result;
  }

private:
  Arithmetic &A;
  double Total = -0.0;
  bool HasNaNOperand = false;
};

} // namespace ipu::sim

#endif // IPU_SIM_ISA_ARITHMETIC_H
