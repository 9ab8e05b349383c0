//===-- SumTest.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The accumulating and matrix instructions on awkward numbers, against a model
// in APFloat that takes one number at a time. AccumulatorTest.cpp checks that
// their pipelines compute what they are for.

#include "ipu-test/unit/sim/Numbers.h"
#include <gtest/gtest.h>

using namespace ipu;
using namespace ipu::test;
using namespace llvm;

static const fltSemantics &Single = APFloat::IEEEsingle();
static const fltSemantics &Half = APFloat::IEEEhalf();
constexpr RoundingMode Nearest = APFloat::rmNearestTiesToEven;

namespace {
using Chain = std::array<uint32_t, 16>;
using Products = SmallVector<std::pair<APFloat, APFloat>, 8>;

struct Sums : testing::Test, Core, LaneSource {
  /// Gives random accumulators to both the worker and the model.
  void begin(unsigned Try) {
    Rarity = Try % 3 == 0 ? 2 : Try % 3 == 1 ? 50 : 1000;
    for (Chain &C : Model)
      for (uint32_t &Link : C)
        Link = draw(Single, 1, Rarity);
    Worker.setAccumulators(__builtin_bit_cast(sim::AccumulatorFile, Model));
    Flags = 0;
  }
  void expectModel() {
    ASSERT_FALSE(Fault) << Fault.Cause;
    EXPECT_EQ(bit_cast<decltype(Model)>(Worker.getAccumulators()), Model);
    EXPECT_EQ(takeFlags(), Flags);
  }

  uint32_t add(uint32_t Start, const Products &Terms, int Scale = 0);
  uint32_t convert(APFloat X, const fltSemantics &To);

  std::array<Chain, 2> Model;
  Chain &Even = Model[0], &Odd = Model[1];
  uint32_t Flags = 0;
  unsigned Rarity = 1;
};
} // namespace

/// Adds in double precision, and rounds once.
uint32_t Sums::add(uint32_t Start, const Products &Terms, int Scale) {
  bool Inexact, HasNaN = false;
  auto Widen = [&](APFloat X) {
    if (X.isSignaling() || (X.isInfinity() && &X.getSemantics() == &Half)) {
      Flags |= Invalid;
      X = APFloat::getQNaN(Single);
    }
    HasNaN |= X.isNaN();
    X.convert(APFloat::IEEEdouble(), Nearest, &Inexact);
    return X;
  };
  APFloat Total = Widen(decode(Single, Start));
  for (const auto &[S, T] : Terms)
    Total = Total + scalbn(Widen(S) * Widen(T), Scale, Nearest);
  if (Total.isNaN() && !HasNaN)
    Flags |= Invalid;
  return convert(Total.isNaN() ? APFloat::getQNaN(Single) : Total, Single);
}

uint32_t Sums::convert(APFloat X, const fltSemantics &To) {
  bool Inexact;
  if (X.isSignaling())
    Flags |= Invalid;
  if (X.isNaN())
    X = makeNaN(To);
  if (X.convert(To, Nearest, &Inexact) & APFloat::opOverflow) {
    Flags |= Overflow;
    if (&To == &Half)
      X = APFloat::getLargest(Half, X.isNegative());
  }
  return flush(X).bitcastToAPInt().getZExtValue();
}

TEST_F(Sums, OfLanes) {
  for (auto [Prefix, Format, Lanes] :
       {std::tuple("f32v4", &Single, 4u), std::tuple("f16v4", &Half, 4u),
        std::tuple("f16v8", &Half, 8u)})
    for (std::string Name : {"acc", "absacc", "sqacc"})
      for (unsigned Try = 0; Try != 300 && !HasFailure(); ++Try) {
        if (Prefix + Name == "f16v4sqacc")
          break;
        SCOPED_TRACE(Prefix + Name + " " + std::to_string(Try));
        begin(Try);
        Bits S = draw(*Format, Lanes, Rarity);
        for (unsigned N = 0; N != Lanes; ++N) {
          APFloat X = decode(*Format, S, N);
          Even[N] = add(Even[N], {{Name == "absacc" ? abs(X) : X,
                                   Name == "sqacc" ? X : APFloat(1.f)}});
        }
        run(Prefix + Name, {S});
        expectModel();
      }
}

TEST_F(Sums, OfProducts) {
  for (auto [Name, Format, Lanes, PerSum] :
       {std::tuple("f32mac", &Single, 1u, 1u),
        std::tuple("f32v2mac", &Single, 2u, 1u),
        std::tuple("f16v2cmac", &Half, 2u, 2u),
        std::tuple("f16v4cmac", &Half, 4u, 2u)})
    for (unsigned Try = 0; Try != 1000 && !HasFailure(); ++Try) {
      SCOPED_TRACE(Name + (" " + std::to_string(Try)));
      begin(Try);
      Bits S = draw(*Format, Lanes, Rarity), T = draw(*Format, Lanes, Rarity);
      for (unsigned U = 0; U != Lanes / PerSum; ++U) {
        Products Terms;
        for (unsigned N = U * PerSum; N != (U + 1) * PerSum; ++N)
          Terms.push_back({decode(*Format, S, N), decode(*Format, T, N)});
        Even[U] = add(Even[U], Terms);
      }
      run(Name, {S, T});
      expectModel();
    }
}

TEST_F(Sums, OfTheMatrixUnit) {
  const fltSemantics *F152 = &APFloat::Float8E5M2FNUZ(),
                     *F143 = &APFloat::Float8E4M3FNUZ();
  const struct {
    const char *Name;
    const fltSemantics *Input, *Weight, *Partial, *Result;
    unsigned Width, Sets;
  } Shapes[] = {{"f16v4sisoamp", &Half, &Half, &Single, &Single, 4, 1},
                {"f16v4sihoslic", &Half, &Half, &Single, &Half, 4, 1},
                {"f16v4hihov4amp", &Half, &Half, &Half, &Half, 4, 2},
                {"f8v8hihov4amp", F152, F143, &Half, &Half, 8, 2},
                {"f8v8hihov4slic", F143, F152, &Half, &Half, 8, 2},
                {"f32sisov2amp", &Single, &Single, &Single, &Single, 1, 2}};
  for (unsigned Try = 0; Try != 3000 && !HasFailure(); ++Try) {
    const auto &S = Shapes[Random() % std::size(Shapes)];
    SCOPED_TRACE(S.Name + (" " + std::to_string(Try)));
    begin(Try);
    // Otherwise the weights stay, even for an instruction of another type.
    if (Random() % 4)
      for (uint64_t &Register : Tile.Weights.edit())
        Register = draw(*S.Weight, 64 / widthOf(*S.Weight), 4 * Rarity);
    int Scale = S.Width == 8 ? int(Random() % 64) - 32 : 0;
    Tile.Csr[scsr::FP_ISCL] = Scale & 63;
    Tile.Csr[scsr::FP_INFMT] = scsr::FP_INFMT_ARF_FMT.make(S.Input == F143) |
                               scsr::FP_INFMT_CWEI_FMT.make(S.Weight == F143);

    bool IsAmp = StringRef(S.Name).ends_with("amp"), OfSingles = S.Width == 1;
    unsigned Units = IsAmp ? 2 << Random() % 3 : 6 + Random() % 2 * 2;
    unsigned Column = Random() % (OfSingles ? 8 : 4);
    Bits X = draw(*S.Input, S.Width, Rarity), P = draw(*S.Partial, 4, Rarity),
         Wanted = 0;
    for (unsigned Set = 0, Lane = 0; Set != S.Sets; ++Set) {
      unsigned First = 8 * Set;
      if (IsAmp && Column == 0)
        std::swap_ranges(&Even[First], &Even[First] + Units, &Odd[First]);
      for (unsigned N = 0; N != 2 && (!OfSingles || Column % 2 == Set);
           ++N, ++Lane) {
        uint32_t *Queue = &(IsAmp ? Odd : Even)[First];
        uint32_t Out =
            S.Result == &Half ? convert(decode(Single, *Queue), Half) : *Queue;
        Wanted |= Bits(Out) << Lane * widthOf(*S.Result);
        APFloat In = decode(*S.Partial, P, Lane);
        std::rotate(Queue, Queue + 1, Queue + Units);
        Queue[Units - 1] = S.Partial == &Half
                               ? convert(In, Single)
                               : In.bitcastToAPInt().getZExtValue();
      }
      for (unsigned U = First; U != First + Units; ++U) {
        Products Terms;
        unsigned PerRegister = 64 / widthOf(*S.Weight);
        for (unsigned N = 0; N != S.Width; ++N) {
          unsigned At = Column * S.Width + N;
          Terms.push_back(
              {decode(*S.Input, X, N),
               decode(*S.Weight, Tile.Weights.get()[4 * U + At / PerRegister],
                      At % PerRegister)});
        }
        Even[U] = add(Even[U], Terms, Scale);
      }
    }
    unsigned Mode = IsAmp ? 8 * (Units / 2 - 1) : 4 * (Units / 2 - 3);
    EXPECT_EQ(run(S.Name, {X, P, Mode + Column}), Wanted);
    expectModel();
  }
}

TEST_F(Sums, AreUndoneByATrap) {
  put(wcsr::FP_CTL, Invalid);
  begin(/*Try=*/2);
  Flags = Invalid;
  for (const char *Name : {"f16v4acc", "f16v8acc"}) {
    run(Name, {halves({1, 2, 3, INFINITY})});
    EXPECT_EQ(std::exchange(Fault, {}).Type, Exception::FP);
    expectModel();
  }
}
