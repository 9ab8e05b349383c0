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
#include "ipu/sim/isa/PackedAddresses.h"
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

TEST_F(CheckTest, KnowsEveryAccess) {
  uint32_t Base = Machine.Tile.Arch.InterleavedBase;
  for (uint32_t At = Base; At != Machine.Tile.Arch.MemoryEnd; At += 4)
    Machine.store(At, Random(), 4);
  auto AnyAddress = [&] { return Base + Random() % 0x4000 * 16; };

  for (const Operation &O : Operation::all()) {
    if (O.Role != Operation::Memory || O.Mode == Operation::Weights ||
        !sim::getDefinition(O.Form->Op))
      continue;
    unsigned Retired = 0;
    for (unsigned Try = 0; Try != 20000 && Retired != 50; ++Try) {
      std::optional<sim::Op> I = pick(*O.Form);
      if (!I)
        continue;
      forEachWritable([&](unsigned Place) {
        C.Regs[Place] = Place >= Context::FirstAux ? Random()
                        : Random() % 2             ? AnyAddress()
                                                   : Random() % 64 * 16;
      });
      for (unsigned M = 0; O.Mode == Operation::Pace && M != 12; M += 2) {
        sim::PackedAddresses Packed{};
        for (auto Which : {Packed.FirstLoad, Packed.SecondLoad, Packed.Store})
          Packed.set(Which, AnyAddress());
        std::memcpy(&C.Regs[M], &Packed, sizeof Packed);
      }
      sim::RegisterValues Before = C.Regs;
      sim::Accesses Expected = getAccesses(Machine.Tile, O, *I, Before);
      if (Machine.Tile.inject(C, I->Word))
        continue;
      ++Retired;
      for (const sim::Access &A : Expected) {
        test::Bits Moved = 0;
        std::memcpy(&Moved, &(A.IsStore ? Before : C.Regs)[A.Place], A.Size);
        ASSERT_TRUE(A.Place >= Context::Sink ||
                    Moved == Machine.load(A.Address, A.Size))
            << O.Form->Mnemonic.str() << " " << utohexstr(I->Word);
      }
    }
    EXPECT_GT(Retired, 0u) << O.Form->Mnemonic.str();
  }
}

TEST_F(CheckTest, FlagsEveryBitThatUndefinedBitsCanChange) {
  std::shared_ptr<const Image> Program = test::Rig::link({});
  sim::ProgramMap Map(*Program);
  for (const Operation &O : Operation::all()) {
    // The chance of keeping a lane is not followed.
    if (O.Role != Operation::Compute || O.Flow == Operation::Fresh ||
        O.Form->Mnemonic.ends_with("rmask") || !O.Form->Operands[0].IsWritten)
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
  const std::pair<Operation::FlowKind, Function> Cases[] = {
      {Operation::And, [](uint32_t S, uint32_t T) { return S & T; }},
      {Operation::AndNot, [](uint32_t S, uint32_t T) { return S & ~T; }},
      {Operation::Or, [](uint32_t S, uint32_t T) { return S | T; }},
      {Operation::Xor, [](uint32_t S, uint32_t T) { return S ^ T; }},
      {Operation::Add, [](uint32_t S, uint32_t T) { return S + T; }},
      {Operation::Subtract, [](uint32_t S, uint32_t T) { return S - T; }},
      {Operation::Equal, [](uint32_t S, uint32_t T) { return 0u + (S == T); }},
      {Operation::LessUnsigned,
       [](uint32_t S, uint32_t T) { return 0u + (S < T); }},
  };
  for (auto [Flow, Compute] : Cases) {
    uint32_t Varies = 0;
    for (unsigned S = 0; S != 256; ++S)
      for (unsigned T = 0; !((S ^ A) & ~OpenA) && T != 256; ++T)
        if (!((T ^ B) & ~OpenB))
          Varies |= Compute(S, T) ^ Compute(A, B);
    RC_ASSERT(combine(Flow, {{OpenA}, A}, {{OpenB}, B}).Undefined == Varies);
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
