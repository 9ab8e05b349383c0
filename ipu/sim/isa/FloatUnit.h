//===-- FloatUnit.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_ISA_FLOATUNIT_H
#define IPU_SIM_ISA_FLOATUNIT_H

// A floating-point instruction first computes all its lanes on the host's
// vectors. One test then asks whether any lane is special. If so, it is done
// again out of line, a lane at a time, by the rules of Arithmetic.h. Only
// values go there and back, so that the usual case can keep everything in the
// host's registers.

#include "ipu/sim/isa/Arithmetic.h"
#include "ipu/sim/isa/Vectors.h"

namespace ipu::sim {

namespace detail {

// Between the lanes of a Vector and the numbers of Arithmetic.
inline float toNumber(float Lane) { return flush(Lane); }
inline Half toNumber(uint16_t Lane) { return {Lane}; }
inline Quarter toNumber(uint8_t Lane) { return {Lane}; }
inline int32_t toNumber(int32_t Lane) { return Lane; }
inline uint16_t toLane(Half X) { return X.Bits; }
inline uint8_t toLane(Quarter X) { return X.Bits; }
template <typename Number> Number toLane(Number X) { return X; }

template <typename Element, size_t N>
auto getLane(Vector<Element, N> V, size_t I) {
  return toNumber(Element(V[I]));
}
/// Any other operand applies to every lane.
template <typename Operand> Operand getLane(Operand Shared, size_t) {
  return Shared;
}

template <typename Result, typename First, typename... Rest>
First getRules(Result (*)(First &, Rest...));

template <auto Fn, size_t N, typename Rules, typename... Operands>
auto mapLanes(Rules &A, Operands... V) {
  Vector<decltype(toLane(Fn(A, getLane(V, 0)...))), N> D;
  for (size_t I = 0; I != N; ++I)
    D[I] = toLane(Fn(A, getLane(V, I)...));
  return D;
}

template <typename Value> struct Flagged {
  Value Result;
  uint32_t Flags;
};

template <auto Fn, size_t N, typename... Operands>
[[gnu::flatten]] IPU_SLOW_PATH auto mapExactly(uint32_t Control,
                                               Operands... V) {
  Arithmetic A(Control);
  auto D = mapLanes<Fn, N>(A, V...);
  return Flagged<decltype(D)>{D, A.getFlags()};
}

template <auto Fn, size_t N, typename... Operands>
[[gnu::flatten]] IPU_SLOW_PATH auto
mapNoisily(uint32_t Control, RandomState Random, Operands... V) {
  NoisyArithmetic A(Control, Random);
  auto D = mapLanes<Fn, N>(A, V...);
  return std::pair(Flagged<decltype(D)>{D, A.getFlags()}, A.Random);
}

} // namespace detail

/// The Issue of a floating-point instruction. It gathers exception flags, and
/// holds back changes to the worker's state until it knows that none traps.
class FloatUnit : public Issue {
public:
  using Issue::Issue;

  /// Applies \p Fn to each lane, out of line. It takes an Arithmetic or a
  /// NoisyArithmetic, and then a number for each operand.
  template <auto Fn, typename Element, size_t N, typename... Operands>
  LLVM_ATTRIBUTE_ALWAYS_INLINE auto eachLane(Vector<Element, N> First,
                                             Operands... Rest) {
    if constexpr (std::is_same_v<decltype(detail::getRules(Fn)), Arithmetic>) {
      return take(detail::mapExactly<Fn, N>(C.Float.Control, First, Rest...));
    } else {
      auto [D, After] = detail::mapNoisily<Fn, N>(
          C.Float.Control, Random.value_or(C.Float.Random), First, Rest...);
      Random = After;
      return take(D);
    }
  }

  /// Gives \p Usual, unless a special lane calls for eachLane.
  template <auto Fn, typename Result, typename... Operands>
  LLVM_ATTRIBUTE_ALWAYS_INLINE Result unless(bool IsSpecial, Result Usual,
                                             Operands... V) {
    return LLVM_UNLIKELY(IsSpecial) ? eachLane<Fn>(V...) : Usual;
  }
  /// The same for a mask of the special lanes.
  template <auto Fn, typename Element, size_t N, typename Result,
            typename... Operands>
  LLVM_ATTRIBUTE_ALWAYS_INLINE Result unless(Vector<Element, N> Special,
                                             Result Usual, Operands... V) {
    return unless<Fn>(any(Special), Usual, V...);
  }

  /// Rounds the sum of \p S and \p T as $FP_CTL.ESR says, unless a result that
  /// is not finite calls for eachLane. A single has over twice the precision of
  /// a half, so rounding a sum of halves to both in turn is as good as once.
  template <auto Fn, bool InHardware = HasHalfConversions, size_t N,
            typename... Operands>
  LLVM_ATTRIBUTE_ALWAYS_INLINE Halves<N> roundSum(Singles<N> S, Singles<N> T,
                                                  Operands... V) {
    if (LLVM_LIKELY(!wcsr::FP_CTL_ESR.get(getModes()))) {
      Halves<N> D = narrow<InHardware>(S + T);
      return unless<Fn>(isNotFinite(D), D, V...);
    }
    RandomState State = Random.value_or(C.Float.Random);
    Halves<N> D = narrowStochastically(S, T, [&] { return draw(State); });
    if (LLVM_UNLIKELY(any(isNotFinite(D))))
      return eachLane<Fn>(V...);
    Random = State;
    return D;
  }
  /// The same for the exact value \p S. Adding -0 changes nothing.
  template <auto Fn, bool InHardware = HasHalfConversions, size_t N,
            typename... Operands>
  LLVM_ATTRIBUTE_ALWAYS_INLINE Halves<N> round(Singles<N> S, Operands... V) {
    return roundSum<Fn, InHardware>(S, Singles<N>(-0.0f), V...);
  }

  template <bool InHardware = HasHalfConversions, size_t N>
  LLVM_ATTRIBUTE_ALWAYS_INLINE Singles<N> toSingles(Halves<N> S) {
    return unless<widenOne>(isNaN(S), widen<InHardware>(S), S);
  }
  template <bool InHardware = HasHalfConversions, size_t N>
  LLVM_ATTRIBUTE_ALWAYS_INLINE Halves<N> toHalves(Singles<N> S) {
    return round<narrowOne, InHardware>(S, S);
  }

  void raise(Arithmetic::Flag F) { Flags |= F; }

  /// $FP_CTL.RND, for an instruction that obeys it.
  uint32_t takeRounding() {
    ObeysRounding = true;
    return wcsr::FP_CTL_RND.get(getModes());
  }

  /// The class code of a value of any format.
  uint8_t classify(float X, bool IsDenormal) {
    return classify(T, X, IsDenormal);
  }

  /// One draw from the worker's generator.
  uint64_t random() {
    if (!Random)
      Random = C.Float.Random;
    return draw(*Random);
  }

  // An instruction sets either the first accumulators or all, and only once.
  Singles<4> getFirstAccumulators() const {
    return llvm::bit_cast<Singles<4>>(C.Float.FirstAccumulators);
  }
  void setFirstAccumulators(Singles<4> New) {
    First = New;
    SetsFirst = true;
  }
  void setAccumulators(const AccumulatorFile &New) {
    C.Banks[!C.Float.Bank] = New;
    std::memcpy(&First, &New, sizeof First);
    SetsFirst = SetsBank = true;
  }

  void setTAS(uint32_t Value) { TAS = Value; }

  /// Stops the tile, since this \p Value of \p What has no known meaning.
  void failAsUnknown(const char *What, uint32_t Value) {
    raiseUnknown(T, I, What, Value);
    Failed = true;
  }

  bool finish() {
    if (LLVM_UNLIKELY(Flags || wcsr::FP_CTL_RND.get(getModes())))
      require(reportFlags(T, C, I, Flags, ObeysRounding));
    if (Failed)
      return false;
    if (Random)
      C.Float.Random = *Random;
    if (TAS)
      C.Float.TAS = *TAS;
    if (SetsFirst)
      std::memcpy(&C.Float.FirstAccumulators, &First, sizeof First);
    if (SetsBank)
      C.Float.Bank = !C.Float.Bank;
    return true;
  }

private:
  /// The fields of $FP_CTL that choose how to round.
  uint32_t getModes() const { return RoundsToEven ? 0 : C.Float.Control; }

  template <typename Value> Value take(detail::Flagged<Value> Outcome) {
    Flags |= Outcome.Flags;
    return Outcome.Result;
  }

  static float widenOne(Arithmetic &A, Half S) {
    return std::isnan(S.value()) ? A.makeNaN(S.value()) : S.value();
  }
  static Half narrowOne(NoisyArithmetic &A, float S) {
    A.checkSignalling(S);
    return A.narrow(S);
  }

  // These are static so that a handler can keep its FloatUnit in registers.
  IPU_SLOW_PATH static void raiseUnknown(Tile &T, const Op &I, const char *What,
                                         uint32_t Value);
  /// Returns false if it has raised an exception.
  IPU_SLOW_PATH static bool reportFlags(Tile &T, Context &C, const Op &I,
                                        uint32_t Flags, bool ObeysRounding);
  static uint8_t classify(Tile &T, float X, bool IsDenormal);

  uint32_t Flags = 0;
  bool SetsFirst = false, SetsBank = false, ObeysRounding = false;
  Singles<4> First = 0;
  std::optional<RandomState> Random;
  std::optional<uint32_t> TAS;
};

} // namespace ipu::sim

#endif // IPU_SIM_ISA_FLOATUNIT_H
