//===-- FloatTest.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The expected values come from APFloat, with the tile's departures from IEEE
// 754 applied to its results.

#include "ipu-test/unit/sim/Numbers.h"
#include "ipu/sim/isa/Vectors.h"
#include "llvm/ADT/APSInt.h"
#include <gmock/gmock.h>
#include <random>

using namespace ipu;
using namespace ipu::test;
using namespace llvm;

static const fltSemantics &Single = APFloat::IEEEsingle();
static const fltSemantics &Half = APFloat::IEEEhalf();
constexpr RoundingMode Nearest = APFloat::rmNearestTiesToEven;
constexpr uint32_t SignallingNaN = 0x7fa00000;

/// A result, and the flags that come with it.
using Outcome = std::pair<uint32_t, uint32_t>;

static Outcome settle(APFloat X, unsigned Status) {
  const fltSemantics &Format = X.getSemantics();
  if ((Status & APFloat::opOverflow) && &Format != &Single)
    X = APFloat::getLargest(Format, X.isNegative());
  else if (X.isNaN())
    X = makeNaN(Format);
  // APFloat happens to number these three as $FP_STS does.
  return {flush(X).bitcastToAPInt().getZExtValue(), Status & 7};
}

static Outcome convert(APFloat X, const fltSemantics &Format) {
  bool Inexact, IsNegative = X.isNegative();
  unsigned Status = X.convert(Format, Nearest, &Inexact);
  if (Status & APFloat::opOverflow)
    X = APFloat::getLargest(Format, IsNegative);
  return settle(X, Status);
}

static double toDouble(APFloat X) {
  bool Inexact;
  X.convert(APFloat::IEEEdouble(), Nearest, &Inexact);
  return X.convertToDouble();
}

static Outcome expect(StringRef Name, APFloat S, APFloat T) {
  const fltSemantics &Format = S.getSemantics();
  unsigned Status = S.isSignaling() || T.isSignaling() ? Invalid : 0;
  if (Name.consume_front("abs"))
    S.clearSign(), T.clearSign();
  if (Name.consume_front("cmp")) {
    bool Holds = Name == "eq"   ? S == T
                 : Name == "ne" ? S != T
                 : Name == "lt" ? S < T
                 : Name == "le" ? S <= T
                 : Name == "gt" ? S > T
                                : S >= T;
    return {Holds ? maskTrailingOnes<uint32_t>(widthOf(Format)) : 0, Status};
  }
  if (Name == "min" || Name == "max")
    return settle(Name == "min" ? minnum(S, T) : maxnum(S, T), Status);
  if (&Format == &Half && (S.isInfinity() || T.isInfinity()))
    return settle(APFloat::getQNaN(Half), Invalid);
  Status |= Name == "add"   ? S.add(T, Nearest)
            : Name == "sub" ? S.subtract(T, Nearest)
            : Name == "mul" ? S.multiply(T, Nearest)
                            : S.divide(T, Nearest);
  return settle(S, Status);
}

/// Every pair of special values, and then random pairs.
static std::vector<std::array<uint32_t, 2>>
getOperands(const fltSemantics &Format) {
  std::vector<uint32_t> Special;
  for (const APFloat &X :
       {APFloat::getZero(Format), APFloat::getSmallest(Format),
        APFloat::getSmallestNormalized(Format), APFloat(Format, "0.5"),
        APFloat(Format, "16"), APFloat::getLargest(Format),
        APFloat::getInf(Format), APFloat::getQNaN(Format),
        APFloat::getSNaN(Format)})
    for (const APFloat &Signed : {X, -X})
      Special.push_back(Signed.bitcastToAPInt().getZExtValue());
  std::vector<std::array<uint32_t, 2>> Pairs;
  for (uint32_t S : Special)
    for (uint32_t T : Special)
      Pairs.push_back({S, T});
  std::mt19937 Random;
  auto Draw = [&] { return uint32_t(Random()) >> (32 - widthOf(Format)); };
  while (Pairs.size() != 4000)
    Pairs.push_back({Draw(), Draw()});
  return Pairs;
}

namespace {
struct Float : testing::Test, Core {
  /// Runs with each input in lane \p N and \p Filler in the others.
  Outcome runLane(StringRef Mnemonic, ArrayRef<uint32_t> Inputs, unsigned N,
                  unsigned InWidth, unsigned OutWidth, uint32_t Filler = 0) {
    Bits Mask = maskTrailingOnes<uint32_t>(InWidth);
    Bits Others = ~Bits(0) / Mask * Filler & ~(Mask << N * InWidth);
    std::array<Bits, 2> Vectors;
    for (size_t I = 0; I != Inputs.size(); ++I)
      Vectors[I] = Others | Bits(Inputs[I]) << N * InWidth;
    Bits D = run(Mnemonic, ArrayRef(Vectors.data(), Inputs.size()));
    return {D >> N * OutWidth & maskTrailingOnes<uint32_t>(OutWidth),
            takeFlags()};
  }

  void checkBinary(const std::string &Prefix, StringRef Name,
                   const fltSemantics &Format, unsigned Lanes) {
    unsigned Width = widthOf(Format), N = 0;
    std::string Mnemonic = Prefix + Name.str();
    for (auto [S, T] : getOperands(Format))
      ASSERT_EQ(runLane(Mnemonic, {S, T}, N++ % Lanes, Width, Width),
                expect(Name, decode(Format, S), decode(Format, T)))
          << Mnemonic << std::hex << ' ' << S << ' ' << T;
  }

  float single(StringRef Mnemonic, float S) {
    return lane<float>(run(Mnemonic, {singles(S)}), 0);
  }
};

constexpr StringLiteral Binary[] = {
    "add",   "sub",   "mul",   "absadd", "min",   "max",  "absmax",
    "cmpeq", "cmpne", "cmplt", "cmple",  "cmpgt", "cmpge"};
} // namespace

TEST_F(Float, SingleArithmetic) {
  for (StringRef Name : Binary) {
    checkBinary("f32", Name, Single, 1);
    checkBinary("f32v2", Name, Single, 2);
  }
  checkBinary("f32", "div", Single, 1);
}

TEST_F(Float, HalfArithmetic) {
  for (StringRef Name : Binary) {
    checkBinary("f16v2", Name, Half, 2);
    checkBinary("f16v4", Name, Half, 4);
  }
}

TEST_F(Float, EveryLaneAtOnce) {
  LaneSource Source;
  for (auto [Prefix, Format, Lanes] :
       {std::tuple("f32", &Single, 1u), std::tuple("f32v2", &Single, 2u),
        std::tuple("f16v2", &Half, 2u), std::tuple("f16v4", &Half, 4u)})
    for (StringRef Name : Binary)
      for (unsigned Try = 0; Try != 1000; ++Try) {
        unsigned Rarity = Try % 2 ? 1 : 8;
        Bits S = Source.draw(*Format, Lanes, Rarity),
             T = Source.draw(*Format, Lanes, Rarity);
        Bits Wanted = 0;
        uint32_t Flags = 0;
        for (unsigned N = 0; N != Lanes; ++N) {
          auto [Code, Raised] =
              expect(Name, decode(*Format, S, N), decode(*Format, T, N));
          Wanted |= Bits(Code) << N * widthOf(*Format);
          Flags |= Raised;
        }
        Bits D = run(Prefix + Name.str(), {S, T});
        ASSERT_EQ(std::pair(D, takeFlags()), std::pair(Wanted, Flags))
            << Prefix << Name.str() << std::hex << ' ' << uint64_t(S) << ' '
            << uint64_t(T);
      }
}

TEST_F(Float, StochasticRoundingTakesOneDrawForEachLane) {
  LaneSource Source;
  Core Twin;
  Twin.put(wcsr::PRNG_SEED, 7);
  put(wcsr::PRNG_SEED, 7);
  put(wcsr::FP_CTL, ESR);
  for (unsigned Try = 0; Try != 2000; ++Try) {
    Bits S = Source.draw(Half, 4, 8), T = Source.draw(Half, 4, 8);
    Bits D = run("f16v4mul", {S, T});
    for (unsigned N = 0; N != 4; ++N) {
      double Exact =
          toDouble(decode(Half, S, N)) * toDouble(decode(Half, T, N));
      if (!std::isfinite(Exact))
        continue;
      APFloat Below(std::abs(Exact));
      bool Inexact;
      Below.convert(Half, APFloat::rmTowardZero, &Inexact);
      APFloat Above = Below;
      Above.next(/*nextDown=*/false);
      double Share = (std::abs(Exact) - toDouble(Below)) /
                     (toDouble(Above) - toDouble(Below));
      double Noise = uint64_t(Twin.run("urand64") >> 22) / 0x1p42;
      ASSERT_EQ(
          toDouble(decode(Half, D, N)),
          std::copysign(toDouble(Share + Noise >= 1 ? Above : Below), Exact));
    }
  }
}

#ifdef __x86_64__
[[gnu::target("f16c")]] static sim::Singles<4>
widenInHardware(sim::Halves<4> S) {
  return sim::widen<true>(S);
}
[[gnu::target("f16c")]] static sim::Halves<4>
narrowInHardware(sim::Singles<4> S) {
  return sim::narrow<true>(S);
}

TEST(HalfConversions, AreTheSameInHardware) {
  if (!__builtin_cpu_supports("f16c"))
    GTEST_SKIP() << "the host has no F16C";
  for (uint32_t Code = 0; Code != 0x10000; ++Code) {
    sim::Halves<4> H = uint16_t(Code);
    sim::Singles<4> S = sim::widen<false>(H), Native = widenInHardware(H);
    ASSERT_TRUE(std::isnan(S.x) ? std::isnan(Native.x)
                                : bit_cast<Bits>(S) == bit_cast<Bits>(Native))
        << Code;

    // The number itself, and those around the tie with the next.
    float Next = sim::Half{uint16_t(Code + 1)}.value();
    float Tie =
        std::isinf(Next) ? std::copysign(65520.f, Next) : (S.x + Next) / 2;
    S.yzw = {std::nextafter(Tie, 0.f), Tie, std::nextafter(Tie, 2 * Tie)};
    sim::Halves<4> A = sim::narrow<false>(S), B = narrowInHardware(S);
    ASSERT_FALSE(
        sim::any((A != B) & ~(sim::isNotFinite(A) & sim::isNotFinite(B))))
        << Code;
  }
}
#endif

TEST_F(Float, WideningEveryHalf) {
  for (uint32_t Code = 0; Code != 0x10000; ++Code)
    ASSERT_EQ(runLane(Code % 3 == 2 ? "f16tof32" : "f16v2tof32", {Code},
                      Code % 3 % 2, 16, 32),
              convert(decode(Half, Code), Single))
        << Code;
}

TEST_F(Float, NarrowingAroundEveryTie) {
  std::vector<uint32_t> Codes;
  for (uint32_t Code = 0; Code != 0x7c00; ++Code) {
    double Next = Code == 0x7bff ? 65536 : toDouble(decode(Half, Code + 1));
    auto Tie =
        bit_cast<uint32_t>(float((toDouble(decode(Half, Code)) + Next) / 2));
    Codes.insert(Codes.end(), {Tie - 1, Tie | Code >> 1 << 31, Tie + 1});
  }
  for (auto [S, T] : getOperands(Single))
    Codes.push_back(S);
  unsigned N = 0;
  for (uint32_t Code : Codes)
    ASSERT_EQ(runLane("f32v4tof16", {Code}, N++ % 4, 32, 16),
              convert(decode(Single, Code), Half))
        << Code;
  EXPECT_EQ(run("f32tof16", {singles(1.5)}), halves({1.5, 1.5}));
  EXPECT_EQ(run("f32v2tof16", {singles({1, -2})}), halves({1, -2}));
}

TEST_F(Float, QuarterConversions) {
  for (bool IsF143 : {false, true})
    for (int Scale : {0, -32, -5, 3, 31}) {
      const fltSemantics &Quarter =
          IsF143 ? APFloat::Float8E4M3FNUZ() : APFloat::Float8E5M2FNUZ();
      put(wcsr::FP_NFMT, IsF143);
      put(wcsr::FP_SCL, Scale);
      auto Scaled = [&](const APFloat &X) {
        return APFloat(std::ldexp(toDouble(X), Scale));
      };
      for (uint32_t Code = 0; Code != 0x100; ++Code) {
        Outcome Wanted = convert(Scaled(decode(Quarter, Code)), Half);
        ASSERT_EQ(runLane("f8v2tof16", {Code}, Code % 2, 8, 16), Wanted);
        ASSERT_EQ(runLane("f8v4tof16", {Code}, Code % 4, 8, 16), Wanted);
      }
      for (uint32_t Step = 0; Step != 0x1000; ++Step) {
        uint32_t Code = Step << 4 | (Step % 7 == 0);
        APFloat X = decode(Half, Code);
        Outcome Wanted = {0x80, X.isInfinity() || X.isSignaling()};
        if (X.isFinite())
          Wanted = convert(Scaled(X), Quarter);
        ASSERT_EQ(runLane("f16v2tof8", {Code}, Step % 2, 16, 8), Wanted)
            << Code;
        ASSERT_EQ(runLane("f16v8tof8", {Code}, Step % 8, 16, 8), Wanted)
            << Code;
      }
    }
}

TEST_F(Float, OverflowGivesNaNOnRequest) {
  put(wcsr::FP_CTL, NANOO);
  EXPECT_EQ(run("f16v2mul", {halves({300, 3}), halves({300, 3})}),
            halfBits({MadeHalfNaN, 0x4880}));
  EXPECT_EQ(takeFlags(), Overflow);
  EXPECT_EQ(run("f16v2tof8", {halves({65504, 1})}), 0x4080u);
  EXPECT_EQ(takeFlags(), Overflow);
}

TEST_F(Float, Functions) {
  struct {
    const char *Name;
    float Input, Result;
    uint32_t Flags;
  } Cases[] = {{"exp", 1, 2.71828183, 0},
               {"exp", -INFINITY, 0, 0},
               {"exp2", 0.5, 1.41421356, 0},
               {"ln", 10, 2.30258509, 0},
               {"ln", 0, -INFINITY, DivideByZero},
               {"log2", 10, 3.32192809, 0},
               {"log2", -1, NAN, Invalid},
               {"tanh", 0.5, 0.46211716, 0},
               {"tanh", NAN, NAN, 0},
               {"sigm", 1, 0.73105858, 0},
               {"sigm", -1000, 0, 0}};
  for (auto [Name, Input, Result, Flags] : Cases) {
    SCOPED_TRACE(Name);
    EXPECT_THAT(single(std::string("f32") + Name, Input),
                testing::NanSensitiveFloatEq(Result));
    EXPECT_EQ(takeFlags(), Flags);
    EXPECT_EQ(run(std::string("f16v2") + Name, {halves({Input, Input})}),
              std::isnan(Result) ? halfBits({MadeHalfNaN, MadeHalfNaN})
                                 : halves({Result, Result}));
    EXPECT_EQ(takeFlags(), Flags);
  }
  EXPECT_EQ(single("f32exp", 100), INFINITY);
  EXPECT_EQ(takeFlags(), Overflow);
  EXPECT_EQ(run("f16v2exp", {halves({12, 60000})}), halves({65504, 65504}));
  EXPECT_EQ(takeFlags(), Overflow);
  EXPECT_EQ(single("f32sqrt", 6.25), 2.5);
  EXPECT_EQ(single("f32oorx", 16), 0.25);
  EXPECT_EQ(single("f32oox", -8), -0.125);
  EXPECT_EQ(takeFlags(), 0u);
  EXPECT_EQ(single("f32oorx", 0), INFINITY);
  EXPECT_EQ(takeFlags(), DivideByZero);
  EXPECT_TRUE(std::isnan(single("f32sqrt", -1)));
  EXPECT_EQ(takeFlags(), Invalid);
}

TEST_F(Float, ClampsAndReductions) {
  EXPECT_EQ(run("f32clamp", {singles(9), singles({-1, 2})}), singles(2));
  EXPECT_EQ(run("f32v2clamp", {singles({-9, NAN}), singles({-1, 2})}),
            words({0xbf800000, MadeNaN}));
  EXPECT_EQ(run("f16v2clamp", {halves({1, 9}), halves({-1, 2})}),
            halves({1, 2}));
  EXPECT_EQ(run("f16v4clamp", {halves({-9, 0, 9, NAN}), halves({-1, 2})}),
            halfBits({0xbc00, 0, 0x4000, MadeHalfNaN}));
  EXPECT_EQ(run("f16v2sum", {halves({65504, 1})}), singles(65505));
  EXPECT_EQ(run("f16v4sum", {halves({1, 2, 4, 8})}), singles({3, 12}));
  EXPECT_EQ(run("f16v2maxc", {halves({1, 2})}), halves({2, 2}));
  EXPECT_EQ(run("f16v4maxc", {halves({1, 2, 8, NAN})}), halves({2, 8}));
  EXPECT_EQ(takeFlags(), 0u);
}

TEST_F(Float, ClassesWarnThatMostCodesAreChosen) {
  EXPECT_EQ(run("f32v2class", {words({SignallingNaN, 0x7fc00000})}), 0x0201u);
  EXPECT_EQ(run("f32class", {singles(-0.0f)}), 5u);
  EXPECT_TRUE(Tile.Warnings.empty());
  EXPECT_EQ(run("f32class", {singles(1)}), 10u);
  EXPECT_EQ(run("f16v2class", {halfBits({0x8000, 0x7d00})}), 0x0105u);
  EXPECT_EQ(run("f16v4class", {halfBits({0xfc00, 0, 1, 0xbc00})}), 0x09080603u);
  EXPECT_EQ(run("f8v4class", {0x40810080}), 0x0a070602u);
  EXPECT_EQ(Tile.Warnings.size(), 1u);
}

TEST_F(Float, WholeNumbers) {
  const float Wanted[][3] = {
      {2, -2, 4}, {3, -2, 4}, {2, -3, 3}, {2, -2, 3}, {3, -3, 4}};
  for (unsigned Mode = 0; Mode != 5; ++Mode)
    for (auto [S, D] : zip(std::array{2.5f, -2.5f, 3.5f}, Wanted[Mode]))
      EXPECT_EQ(run("f32int", {singles(S), Mode}), singles(D)) << Mode;
  run("f32int", {0, 5});
  EXPECT_EQ(Fault.Cause, "the behaviour of f32int is unknown for mode 5");

  EXPECT_EQ(run("f32toi32", {singles(-3.5)}), uint32_t(-4));
  EXPECT_EQ(run("f32toui32", {singles(4e9)}), 4000000000u);
  EXPECT_EQ(run("f32fromi32", {0xffffffff}), singles(-1));
  EXPECT_EQ(run("f32fromui32", {0xffffffff}), singles(0x1p32));
  EXPECT_EQ(takeFlags(), 0u);
  EXPECT_EQ(run("f32toi32", {singles(4e9)}), 0x7fffffffu);
  EXPECT_EQ(run("f32toui32", {singles(-1)}), 0u);
  EXPECT_EQ(run("f32toi32", {singles(NAN)}), 0u);
  EXPECT_EQ(takeFlags(), Invalid);
}

TEST_F(Float, SymmetricUniformIsNeverZero) {
  EXPECT_EQ(run("f32sufromui", {0x80000000}), singles(0x1p-33));
  EXPECT_EQ(run("f32v2sufromui", {words({0, 0x7fffffff})}),
            singles({-0.5, -0x1p-33}));
  EXPECT_EQ(run("f16v2sufromui", {0x7fff8000}), halves({0x1p-17, -0x1p-17}));
  EXPECT_EQ(run("f16v4sufromui", {halfBits({0, 0x4000, 0xc000, 0xffff})}),
            halves({-0.5, -0.25, 0.25, 0.5}));
}

TEST_F(Float, AnEnabledFlagTrapsAndWritesNothing) {
  put(wcsr::FP_CTL, DivideByZero | Invalid);
  EXPECT_EQ(single("f32exp", 100), INFINITY);
  EXPECT_FALSE(Fault);
  EXPECT_EQ(run("f32div", {singles(1), 0}), 0xa5a5a5a5);
  EXPECT_EQ(Fault.Type, Exception::FP);
  EXPECT_EQ(Fault.Cause, "division by zero in f32div");
  run("f32add", {SignallingNaN, 0});
  EXPECT_EQ(Fault.Cause, "invalid operation in f32add");
  put(wcsr::FP_CTL, Overflow);
  run("f32tof16", {singles(1e5)});
  EXPECT_EQ(Fault.Cause, "overflow in f32tof16");

  EXPECT_EQ(get(wcsr::FP_STS), 7u);
  put(wcsr::FP_CLR, DivideByZero);
  EXPECT_EQ(get(wcsr::FP_STS), Invalid | Overflow);
}

TEST_F(Float, ConversionsObeyTheRoundingMode) {
  const RoundingMode Modes[] = {
      Nearest, APFloat::rmTowardPositive, APFloat::rmTowardNegative,
      APFloat::rmTowardZero, APFloat::rmNearestTiesToAway};
  std::mt19937 Random;
  for (auto [Code, Mode] : enumerate(Modes))
    for (unsigned Turn = 0; Turn != 4000; ++Turn) {
      // Few bits make many ties.
      float S = std::ldexp(int(Random() % 8193) - 4096, 3 - int(Random() % 42));
      SCOPED_TRACE(S);
      put(wcsr::FP_CTL, Code << 16);
      APFloat Narrow(S);
      APSInt Whole(32, /*isUnsigned=*/false);
      bool Ignored;
      Narrow.convertToInteger(Whole, Mode, &Ignored);
      Narrow.convert(Half, Mode, &Ignored);
      ASSERT_EQ(run("f32toi32", {singles(S)}), uint32_t(Whole.getExtValue()));
      ASSERT_EQ(run("f32toui32", {singles(S)}),
                uint32_t(std::max<int64_t>(Whole.getExtValue(), 0)));
      uint32_t Twice = Narrow.bitcastToAPInt().getZExtValue() * 0x10001;
      ASSERT_EQ(run("f32tof16", {singles(S)}), Twice);
      ASSERT_EQ(run("f32v2tof16", {singles({S, S})}), Twice);
    }
  EXPECT_TRUE(Tile.Warnings.empty());

  EXPECT_EQ(run("f32add", {singles(0x1p24), singles(1)}), singles(0x1p24));
  EXPECT_EQ(Tile.Warnings.size(), 1u);
  put(wcsr::FP_CTL, 5 << 16);
  run("f32add", {0, 0});
  EXPECT_EQ(Fault.Cause,
            "the behaviour of f32add is unknown for $FP_CTL.RND = 5");
}

TEST_F(Float, StochasticRoundingIsUnbiased) {
  put(wcsr::PRNG_SEED, 1);
  put(wcsr::FP_CTL, ESR);
  // A quarter of a step above a normal number, and of one above a denormal.
  Bits S = singles({1 + 0x1p-12, -0x1.4p-24, 1, 0});
  std::map<unsigned, unsigned> Seen;
  for (unsigned I = 0; I != 4000; ++I) {
    Bits D = run("f32v4tof16", {S});
    for (unsigned N : {0, 1})
      ++Seen[lane<uint16_t>(D, N)];
    ASSERT_EQ(D >> 32, halves({1, 0}));
    ++Seen[uint16_t(run("f16v2add", {halves({2048}), halves({0.5})}))];
  }
  EXPECT_EQ(Seen.size(), 6u);
  for (unsigned Up : {0x3c01, 0x8002, 0x6801}) {
    EXPECT_NEAR(Seen[Up], 1000, 100);
    EXPECT_EQ(Seen[Up - 1] + Seen[Up], 4000u);
  }
}
