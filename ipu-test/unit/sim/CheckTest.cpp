//===-- CheckTest.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The checkers' model of each instruction, against the instruction itself.

#include "ipu-test/unit/sim/Core.h"
#include "ipu-test/unit/sim/Rig.h"
#include "ipu/sim/check/Definedness.h"
#include "ipu/sim/check/Provenance.h"
#include "llvm/ADT/StringExtras.h"
#include <gtest/gtest.h>
#include <random>
#include <rapidcheck/gtest.h>

using namespace ipu;
using namespace llvm;
using sim::Context;
using sim::Operation;

namespace {
class CheckTest : public testing::Test {
protected:
  /// A random instance of \p Form, unless that is no valid instruction.
  std::optional<sim::Op> pick(const InstructionForm &Form) {
    uint32_t Word = Form.Match | (Random() & ~Form.Mask & ~BundleBit);
    sim::Op Ops[] = {sim::Op::undecoded(0), sim::Op::undecoded(0)};
    decodeIssue(Machine.Tile.Arch, Word, 0, Ops);
    if (Ops[0].Kind != sim::Op::Single || Opcode(Ops[0].Form) != Form.Op)
      return std::nullopt;
    return Ops[0];
  }

  template <typename Function> void forEachWritable(Function Visit) {
    for (unsigned M = 0; M != NumWritableMain; ++M)
      Visit(M);
    for (unsigned A = 0; A != NumWritableAux; ++A)
      Visit(Context::FirstAux + A);
  }

  std::mt19937 Random{1};
  test::Core Machine;
  Context &C = Machine.Worker;
};
} // namespace

TEST_F(CheckTest, FlagsEveryBitThatUndefinedBitsCanChange) {
  for (const Operation &O : Operation::all()) {
    // The chance of keeping a lane is not followed.
    bool IsModelled = O.Role == InstructionRole::Float ||
                      O.Role == InstructionRole::Accumulate ||
                      O.Form->Computes != Formula::None;
    if (!IsModelled || O.Form->Computes == Formula::MaskLanes ||
        !O.Form->Operands[0].IsWritten)
      continue;
    for (unsigned Try = 0; Try != 300; ++Try) {
      std::optional<sim::Op> I = pick(*O.Form);
      if (!I)
        continue;
      sim::Definedness Values;
      sim::RegisterValues Other = C.Regs;
      forEachWritable([&](unsigned Place) {
        uint32_t Undefined =
            Random() % 2 ? 0 : (Random() & 0xff) << Random() % 25;
        C.Regs[Place] = Random();
        Other[Place] = C.Regs[Place] ^ (Random() & Undefined);
        Values.setRegister(C.Id, Place, {Undefined});
      });
      Context Twin = C;
      Twin.Regs = Other;
      sim::RegisterValues Before = C.Regs;
      if (Machine.Tile.inject(C, I->Word) || Machine.Tile.inject(Twin, I->Word))
        continue;
      Values.assign(C.Id, Values.evaluate(Machine.Tile, C.Id, O, *I, Before));
      forEachWritable([&](unsigned Place) {
        EXPECT_EQ((C.Regs[Place] ^ Twin.Regs[Place]) &
                      ~Values.getRegister(C.Id, Place).Undefined,
                  0u)
            << O.Form->Mnemonic.str() << " " << utohexstr(I->Word);
      });
      if (HasFailure())
        return;
    }
  }
}

RC_GTEST_PROP(CheckBits, FlagsNoOtherBitOfLogicAndSums,
              (uint8_t A, uint8_t B, uint8_t OpenA, uint8_t OpenB)) {
  using Function = uint32_t (*)(uint32_t, uint32_t);
  const std::pair<Formula, Function> Cases[] = {
      {Formula::And, [](uint32_t S, uint32_t T) { return S & T; }},
      {Formula::AndNot, [](uint32_t S, uint32_t T) { return S & ~T; }},
      {Formula::Or, [](uint32_t S, uint32_t T) { return S | T; }},
      {Formula::Xor, [](uint32_t S, uint32_t T) { return S ^ T; }},
      {Formula::Add, [](uint32_t S, uint32_t T) { return S + T; }},
      {Formula::Subtract, [](uint32_t S, uint32_t T) { return S - T; }},
      {Formula::Equal, [](uint32_t S, uint32_t T) { return 0u + (S == T); }},
      {Formula::LessUnsigned,
       [](uint32_t S, uint32_t T) { return 0u + (S < T); }},
  };
  for (auto [F, Compute] : Cases) {
    uint32_t Varies = 0;
    for (unsigned S = 0; S != 256; ++S)
      for (unsigned T = 0; !((S ^ A) & ~OpenA) && T != 256; ++T)
        if (!((T ^ B) & ~OpenB))
          Varies |= Compute(S, T) ^ Compute(A, B);
    RC_ASSERT(sim::combine(F, {{OpenA}, A}, {{OpenB}, B}).Undefined == Varies);
  }
}

RC_GTEST_PROP(CheckTags, NameTheirReferents, (uint32_t Bits)) {
  sim::Referent Given = {sim::Referent::ReferentKind(1 + Bits % 4), Bits >> 4};
  sim::Referent Found = sim::Referent::of(Given.getTag());
  RC_ASSERT(Found.Kind == Given.Kind);
  RC_ASSERT(Found.Number == Given.Number);
}

// Otherwise `a + (b - c)` could pass for a pointer to a fourth variable.
TEST(CheckTags, OfNeighboursDoNotAddUpToAnother) {
  constexpr uint32_t First = 0x50000, End = First + 8 * 40;
  auto GetTag = [](uint32_t Address) {
    return sim::Referent{sim::Referent::Variable, Address}.getTag();
  };
  for (uint32_t A = First; A != End; A += 8)
    for (uint32_t B = First; B != End; B += 8)
      for (uint32_t C = First; C != End; C += 8) {
        sim::Referent Sum =
            sim::Referent::of(GetTag(A) + GetTag(B) - GetTag(C));
        EXPECT_EQ(Sum.Kind == sim::Referent::Variable &&
                      (sim::Span{First, End}.contains(Sum.Number)),
                  C == A || C == B);
      }
}

static constexpr uint32_t Somewhere = 0x80000;

static void set(sim::ShadowMemory<int> &Cells, uint32_t Address, int Value,
                unsigned Count = 1) {
  Cells.set(Cells.edit(Address), Address, Count, Value);
}

TEST(CheckShadow, CopiesDoNotSeeLaterChanges) {
  sim::ShadowMemory<int> Present;
  set(Present, Somewhere, 1);
  set(Present, Somewhere + 0x1000, 2);
  sim::ShadowMemory<int> Snapshot = Present;
  set(Present, Somewhere, 3);
  EXPECT_EQ(Snapshot.find(Somewhere)->get(Somewhere), 1);
  EXPECT_EQ(Present.find(Somewhere)->get(Somewhere), 3);
  EXPECT_EQ(Snapshot.find(Somewhere + 0x1000),
            Present.find(Somewhere + 0x1000));
  EXPECT_EQ(Present.find(Somewhere + 0x2000), nullptr);
}

// There are more pages than may stop sharing because they are busy.
TEST(CheckShadow, PagesHoldAnyCells) {
  std::mt19937 Random;
  sim::ShadowMemory<int> Cells;
  for (uint32_t Page = 0; Page != 40; ++Page) {
    uint32_t Base = Somewhere + 1024 * Page;
    std::array<int, 256> Wanted{};
    for (unsigned Step = 0; Step != 2000; ++Step) {
      unsigned Word = Random() % 256;
      unsigned Count = Random() % 64 ? 1 : 1 + Random() % (256 - Word);
      int Value = Step / 100 + Random() % (4 << Page % 8);
      std::fill_n(&Wanted[Word], Count, Value);
      set(Cells, Base + 4 * Word, Value, Count);
      for (unsigned N = Step % 16; N < 256; N += 16)
        ASSERT_EQ(Cells.find(Base)->get(Base + 4 * N), Wanted[N]);
    }
  }
}

TEST(CheckShadow, AnArrayThatIsRewrittenKeepsFewCells) {
  sim::ShadowMemory<int> Cells;
  for (int Pass = 0; Pass != 100; ++Pass)
    for (uint32_t Offset = 0; Offset != 1024; Offset += 4)
      set(Cells, Somewhere + Offset, Pass);
  EXPECT_LE(Cells.find(Somewhere)->getPaletteSize(), 4u);
}

TEST(CheckShadow, BitsHoldAnyRanges) {
  constexpr unsigned NumWords = 300;
  constexpr uint32_t Base = Somewhere - 4 * 128;
  std::mt19937 Random;
  sim::ShadowBits Bits;
  std::array<bool, NumWords> Wanted{};
  for (unsigned Step = 0; Step != 200; ++Step) {
    unsigned First = Random() % NumWords, Count = Random() % (NumWords - First);
    std::fill_n(&Wanted[First], Count, Step % 2);
    Bits.assign(Base + 4 * First, Base + 4 * (First + Count), Step % 2);
    for (unsigned N = 0; N != NumWords; N += 2) {
      ASSERT_EQ(Bits.test(Base + 4 * N), Wanted[N]);
      ASSERT_EQ(Bits.test(Base + 4 * N, 2), Wanted[N] && Wanted[N + 1]);
    }
  }
}
