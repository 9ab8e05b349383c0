//===-- AccumulatorTest.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The accumulators, the matrix instructions and random numbers. Inputs are
// small whole numbers, so that every sum is exact.

#include "ipu-test/unit/sim/Core.h"
#include "llvm/ADT/APFloat.h"
#include <gmock/gmock.h>
#include <numeric>
#include <random>

using namespace ipu;
using namespace ipu::test;
using namespace llvm;
using testing::ElementsAre;

using Numbers = std::vector<double>;

static Bits asSingles(ArrayRef<double> Lanes) {
  return singles(std::vector<float>(Lanes.begin(), Lanes.end()));
}

template <const fltSemantics &(*Format)()>
static Bits asQuarters(ArrayRef<double> Lanes) {
  std::vector<uint8_t> Codes;
  for (double X : Lanes)
    Codes.push_back(
        APFloat(Format(), std::to_string(X)).bitcastToAPInt().getZExtValue());
  return pack<uint8_t>(Codes);
}

namespace {
using Packer = Bits (*)(ArrayRef<double>);

/// The operand types of an AMP or SLIC instruction.
struct Shape {
  std::string Name;
  /// How many elements an input has.
  unsigned Width;
  unsigned Sets;
  Packer Input, Weight, Partial, Result;
  double Scale = 1;
};

const Shape Shapes[] = {
    {"f16v4siso", 4, 1, halves, halves, asSingles, asSingles},
    {"f16v4siho", 4, 1, halves, halves, asSingles, halves},
    {"f16v4hiho", 4, 1, halves, halves, halves, halves},
    {"f16v4hihov4", 4, 2, halves, halves, halves, halves},
    {"f8v8hihov4", 8, 2, asQuarters<APFloat::Float8E5M2FNUZ>,
     asQuarters<APFloat::Float8E4M3FNUZ>, halves, halves, 0.5}};

struct Accumulator : testing::Test, Core {
  Accumulator() {
    Tile.Csr[scsr::FP_INFMT] = 1;
    Tile.Csr[scsr::FP_ISCL] = 0x3f;
  }

  /// Reads out a chain, leaving zeros.
  std::vector<float> drain(unsigned Chain = 0) {
    std::vector<float> Values;
    for (unsigned I = 0; I != 4; ++I) {
      Bits D = run("f32v2gina", {0, Chain});
      Values.insert(Values.end(), {lane<float>(D, 0), lane<float>(D, 1)});
    }
    return Values;
  }
  std::vector<float> twice(StringRef Mnemonic, ArrayRef<Bits> Inputs) {
    run(Mnemonic, Inputs);
    run(Mnemonic, Inputs);
    return drain();
  }

  Numbers draw(unsigned Count) {
    Numbers Values(Count);
    for (double &X : Values)
      X = int(Random() % 9) - 4;
    return Values;
  }
  /// Returns the weights of each unit, \p Width in each register.
  std::vector<Numbers> loadWeights(unsigned Width, Packer Pack) {
    std::vector<Numbers> W;
    for (unsigned U = 0; U != 16; ++U) {
      W.push_back(draw(4 * Width));
      for (unsigned J = 0; J != 4; ++J)
        Tile.Weights.edit()[4 * U + J] =
            Pack(ArrayRef(W[U]).slice(J * Width, Width));
    }
    put(wcsr::FP_CLR, 8);
    return W;
  }

  std::mt19937 Random;
};
} // namespace

static double dot(ArrayRef<double> X, ArrayRef<double> W) {
  return std::inner_product(X.begin(), X.end(), W.begin(), 0.0);
}

TEST_F(Accumulator, Sums) {
  Bits S = singles({1, -2, 3, -4}), T = singles({5, 7});
  EXPECT_THAT(twice("f32mac", {S, T}), ElementsAre(10, 0, 0, 0, 0, 0, 0, 0));
  EXPECT_THAT(twice("f32v2mac", {S, T}),
              ElementsAre(10, -28, 0, 0, 0, 0, 0, 0));
  EXPECT_THAT(twice("f32v2aop", {S, T, 0}),
              ElementsAre(10, -20, 14, -28, 0, 0, 0, 0));
  EXPECT_THAT(twice("f32v4acc", S), ElementsAre(2, -4, 6, -8, 0, 0, 0, 0));
  EXPECT_THAT(twice("f32v4absacc", S), ElementsAre(2, 4, 6, 8, 0, 0, 0, 0));
  EXPECT_THAT(twice("f32v4sqacc", S), ElementsAre(2, 8, 18, 32, 0, 0, 0, 0));

  S = halves({1, -2, 3, -4, 5, -6, 7, -8}), T = halves({10, 100, 1, 2});
  EXPECT_THAT(twice("f16v4acc", S), ElementsAre(2, -4, 6, -8, 0, 0, 0, 0));
  EXPECT_THAT(twice("f16v4absacc", S), ElementsAre(2, 4, 6, 8, 0, 0, 0, 0));
  EXPECT_THAT(twice("f16v8acc", S),
              ElementsAre(2, -4, 6, -8, 10, -12, 14, -16));
  EXPECT_THAT(twice("f16v8absacc", S), ElementsAre(2, 4, 6, 8, 10, 12, 14, 16));
  EXPECT_THAT(twice("f16v8sqacc", S),
              ElementsAre(2, 8, 18, 32, 50, 72, 98, 128));
  EXPECT_THAT(twice("f16v2cmac", {S, T}),
              ElementsAre(-380, 0, 0, 0, 0, 0, 0, 0));
  EXPECT_THAT(twice("f16v4cmac", {S, T}),
              ElementsAre(-380, -10, 0, 0, 0, 0, 0, 0));
  EXPECT_EQ(takeFlags(), 0u);
}

TEST_F(Accumulator, ScaledSumsGiveThePreviousResult) {
  put(wcsr::TAS, singles(3));
  EXPECT_EQ(run("f32v2axpy", {singles({1, 2}), singles({10, 20})}), 0u);
  EXPECT_EQ(run("f32v2axpy", {0, 0}), singles({13, 26}));

  put(wcsr::TAS, halves({2, -1}));
  EXPECT_EQ(run("f16v4mix", {halves({1, 2, 3, 4}), halves({1, 1, 1, 9})}), 0u);
  EXPECT_EQ(run("f16v4gacc"), halves({1, 3, 5, -1}));
  EXPECT_EQ(run("f16v4mix", {0, 0}), halves({1, 3, 5, -1}));
}

TEST_F(Accumulator, TheFourChainsAreApart) {
  for (unsigned Chain = 0; Chain != 4; ++Chain)
    run("f16v2gina", {halves({Chain + 1.0, -1}), Chain});
  for (unsigned Chain = 0; Chain != 3; ++Chain)
    EXPECT_THAT(drain(Chain), ElementsAre(0, 0, 0, 0, 0, 0, Chain + 1, -1));
  for (unsigned I = 0; I != 3; ++I)
    run("f16v2gina", {0, 3});
  EXPECT_EQ(run("f16v2gina", {0, 3}), halves({4, -1}));

  run("f32v2gina", {0, 4});
  EXPECT_EQ(Fault.Cause,
            "the behaviour of f32v2gina is unknown for an immediate of 4");
  Core Mk1(ArchKind::IPU1);
  Mk1.run("f32v2gina", {0, 2});
  EXPECT_EQ(Mk1.Fault.Cause, "ipu1 has only one set of accumulators");
}

TEST_F(Accumulator, Exceptions) {
  run("f16v4acc", {halves({INFINITY, 1})});
  EXPECT_EQ(takeFlags(), Invalid);
  EXPECT_THAT(drain(), ElementsAre(testing::IsNan(), 1, 0, 0, 0, 0, 0, 0));
  run("f32mac", {singles(INFINITY), 0});
  EXPECT_EQ(takeFlags(), Invalid);
  run("f32mac", {singles(1), singles(1)});
  EXPECT_EQ(takeFlags(), 0u);

  put(wcsr::FP_CLR, 8);
  put(wcsr::FP_CTL, Overflow);
  run("f32v2mac", {singles({2, 1e30}), singles({2, 1e30})});
  EXPECT_EQ(Fault.Cause, "overflow in f32v2mac");
  EXPECT_THAT(drain(), testing::Each(0));
}

TEST_F(Accumulator, TransposesRawBits) {
  auto Row = [](uint16_t R) {
    return 0x0003000200010000 + 0x1000100010001 * R;
  };
  auto Column = [](uint16_t C) {
    return 0x0030002000100000 + 0x1000100010001 * C;
  };
  run("f16v4istacc", {Bits(Row(0x00)), Bits(Row(0x10)), 0});
  run("f16v4istacc", {Bits(Row(0x20)), Bits(Row(0x30)), 1});
  EXPECT_EQ(run("f16v4stacc", {0}), Bits(Column(0)));
  EXPECT_EQ(run("f16v4stacc", {1}), Bits(Column(1)));
  EXPECT_EQ(run("f16v4istacc", {0, 0, 0}), Bits(Column(2)));
  EXPECT_EQ(run("f16v4istacc", {0, 0, 1}), Bits(Column(3)));
}

// Partials enter in one round, inputs in the next, and results leave in a
// third.
TEST_F(Accumulator, AmpMultipliesByAMatrix) {
  for (const Shape &S : Shapes)
    for (unsigned Engines : {1, 2, 4}) {
      std::vector<Numbers> W = loadWeights(S.Width, S.Weight), P, X;
      for (unsigned Round = 0; Round != 5; ++Round) {
        P.push_back(draw(16));
        X.push_back(draw(S.Width * Engines));
        for (unsigned Phase = 0; Phase != Engines; ++Phase) {
          Numbers In, Out;
          for (unsigned Lane = 0; Lane != 2 * S.Sets; ++Lane) {
            unsigned U = Lane / 2 * 8 + 2 * Phase + Lane % 2;
            In.push_back(P[Round][U]);
            if (Round >= 2)
              Out.push_back(P[Round - 2][U] +
                            S.Scale * dot(X[Round - 1], W[U]));
          }
          Bits D =
              run(S.Name + "amp",
                  {S.Input(ArrayRef(X[Round]).slice(Phase * S.Width, S.Width)),
                   S.Partial(In), Phase + 8 * (Engines - 1)});
          ASSERT_TRUE(Round < 2 || D == S.Result(Out)) << S.Name << Engines;
        }
      }
    }
}

TEST_F(Accumulator, SingleAmpMultipliesByAMatrix) {
  for (unsigned Sets : {1, 2})
    for (unsigned Engines : {1, 2, 4}) {
      std::vector<Numbers> W = loadWeights(2, asSingles), P, X;
      for (unsigned Round = 0; Round != 5; ++Round) {
        P.push_back(draw(16));
        X.push_back(draw(2 * Engines));
        for (unsigned Phase = 0; Phase != 2 * Engines; ++Phase) {
          unsigned U = Phase % 2 * 8 + Phase / 2 * 2;
          Bits D = run(Sets == 1 ? "f32sisoamp" : "f32sisov2amp",
                       {asSingles(X[Round][Phase]),
                        asSingles({P[Round][U], P[Round][U + 1]}),
                        Phase + 8 * (Engines - 1)});
          if (Round < 2 || Phase % 2 >= Sets)
            continue;
          for (unsigned C : {0, 1})
            ASSERT_EQ(lane<float>(D, C),
                      P[Round - 2][U + C] + dot(X[Round - 1], W[U + C]));
        }
      }
    }
}

TEST_F(Accumulator, SlicConvolves) {
  std::vector<Shape> All(std::begin(Shapes), std::end(Shapes));
  All.push_back({"f32siso", 2, 1, asSingles, asSingles, asSingles, asSingles});
  for (const Shape &S : All)
    for (auto [Taps, J] : {std::pair(3u, 2u), std::pair(4u, 1u)}) {
      std::vector<Numbers> W = loadWeights(S.Width, S.Weight), P, X;
      unsigned Flags = J + 4 * (Taps - 3);
      for (unsigned K = 0; K != 10; ++K) {
        P.push_back(draw(2 * S.Sets));
        X.push_back(draw(S.Width));
        Bits D = run(S.Name + "slic", {S.Input(X[K]), S.Partial(P[K]), Flags});
        if (S.Width == 2)
          run("f32sisoslic", {asSingles(X[K][1]), 0, Flags + 8});
        if (K < Taps)
          continue;
        Numbers Out = P[K - Taps];
        for (unsigned Lane = 0; Lane != Out.size(); ++Lane)
          for (unsigned I = 0; I != Taps; ++I) {
            unsigned U = Lane / 2 * 8 + 2 * (Taps - 1 - I) + Lane % 2;
            Out[Lane] += S.Scale * dot(X[K - Taps + I],
                                       ArrayRef(W[U]).drop_front(J * S.Width));
          }
        ASSERT_EQ(D, S.Result(Out)) << S.Name << Taps;
      }
    }
}

TEST_F(Accumulator, UnknownFlagsAreRefused) {
  for (unsigned Flags : {4, 16, 32}) {
    run("f16v4sisoamp", {0, 0, Flags});
    EXPECT_EQ(Fault.Cause,
              "the behaviour of f16v4sisoamp is unknown for flags of " +
                  std::to_string(Flags));
  }
  run("f16v4sisoslic", {0, 0, 8});
  EXPECT_EQ(Fault.Type, Exception::INVALID_INSTR);
}

TEST(Random, FollowsXoroshiro128aox) {
  Core C;
  C.put(wcsr::PRNG_0_0, 1);
  C.put(wcsr::PRNG_0_1, 0);
  C.put(wcsr::PRNG_1_0, 3);
  C.put(wcsr::PRNG_1_1, 0);
  // x = 2 and n = 1, which gives 2 ^ (2 | 4).
  EXPECT_EQ(C.run("urand64"), 4u);
  EXPECT_EQ(C.get(wcsr::PRNG_0_1), 1u << 23);
  EXPECT_EQ(C.get(wcsr::PRNG_1_1), 1u << 5);
  EXPECT_EQ(C.run("urand32"), 0x8002u);

  C.put(wcsr::PRNG_SEED, 1);
  EXPECT_EQ(C.get(wcsr::PRNG_0_0), 1u);
  EXPECT_EQ(C.get(wcsr::PRNG_0_1), 0xfffffffeu);
  EXPECT_EQ(C.get(wcsr::PRNG_1_0), 0x3fffu);
  EXPECT_EQ(C.get(wcsr::PRNG_1_1), 0xffffc000u);
}

TEST(Random, GaussiansHaveUnitVariance) {
  Core C;
  C.put(wcsr::PRNG_SEED, 7);
  double Sum = 0, Squares = 0;
  for (unsigned I = 0; I != 5000; ++I) {
    sim::FloatState Before = C.Worker.Float;
    Bits D = C.run("f32v2grand");
    Numbers X = {lane<float>(D, 0), lane<float>(D, 1)};
    C.Worker.Float = Before;
    ASSERT_EQ(C.run("f16v2grand"), halves(X));
    Sum += X[0] + X[1];
    Squares += dot(X, X);
  }
  EXPECT_NEAR(Sum / 10000, 0, 0.04);
  EXPECT_NEAR(Squares / 10000, 1, 0.05);
}

TEST(Random, MasksKeepWithTheGivenChance) {
  Core C;
  C.put(wcsr::PRNG_SEED, 7);
  constexpr uint64_t Ones = ~0ull;
  for (const char *Name : {"f32v2rmask", "f16v4rmask"}) {
    EXPECT_EQ(C.run(Name, {Ones, 0}), 0u);
    EXPECT_EQ(C.run(Name, {Ones, 0x10000}), Ones);
    double Kept = 0;
    for (unsigned I = 0; I != 2000; ++I)
      Kept += popcount(uint64_t(C.run(Name, {Ones, 0x4000}))) / 64.0;
    EXPECT_NEAR(Kept / 2000, 0.25, 0.03);
  }
}
