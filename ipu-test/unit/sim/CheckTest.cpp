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
  std::shared_ptr<const Image> Program = test::Rig::link({});
  sim::ProgramMap Map(*Program);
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
      sim::Definedness Values(Map, /*AtStart=*/true);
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

TEST(CheckShadow, CopiesDoNotSeeLaterChanges) {
  constexpr uint32_t Address = 0x80000;
  sim::ShadowMemory<int> Present;
  Present.edit(Address) = 1;
  Present.edit(Address + 0x1000) = 2;
  sim::ShadowMemory<int> Snapshot = Present;
  Present.edit(Address) = 3;
  EXPECT_EQ(*Snapshot.find(Address), 1);
  EXPECT_EQ(*Present.find(Address), 3);
  EXPECT_EQ(Snapshot.find(Address + 0x1000), Present.find(Address + 0x1000));
  EXPECT_EQ(Present.find(Address + 0x2000), nullptr);
}
