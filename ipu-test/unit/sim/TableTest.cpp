//===-- TableTest.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// What the instruction table says of each form, against what the form does.

#include "ipu-test/unit/sim/Core.h"
#include "ipu/arch/Syntax.h"
#include <gtest/gtest.h>
#include <map>
#include <random>

using namespace ipu;
using namespace llvm;
using sim::Context;

namespace {
using Registers = decltype(Context::Regs);

class TableTest : public testing::Test {
protected:
  /// A random instance of \p Form, unless that is no valid instruction.
  std::optional<Instruction> pick(const InstructionForm &Form) {
    Word = Form.Match | (Random() & ~Form.Mask & ~BundleBit);
    std::optional<Instruction> I = decode(Word);
    return I && I->Form == &Form ? I : std::nullopt;
  }

  static unsigned getPlace(const Instruction &I, unsigned N) {
    return I.Operands[N] +
           (I.Form->Operands[N].isMain() ? 0 : Context::FirstAux);
  }
  static bool isWritable(unsigned Place) {
    return Place < NumWritableMain ||
           Place - Context::FirstAux < NumWritableAux;
  }
  static uint32_t read(const Registers &Regs, const Instruction &I, unsigned N,
                       unsigned Register) {
    return I.Form->Operands[N].numRegisters() ? Regs[getPlace(I, N) + Register]
                                              : I.Operands[N];
  }

  uint32_t pickAddress() {
    return Machine.Tile.Arch.InterleavedBase + Random() % 0x4000 * 16;
  }
  void pickPointers(const InstructionForm &Form);
  void predict(const Instruction &I, const AccessInfo &A, Registers &After);

  std::mt19937 Random{1};
  test::Core Machine;
  Context &C = Machine.Worker;
  uint32_t Word = 0;
  /// By address, the words that are about to be stored.
  std::map<uint32_t, uint32_t> Stored;
};
} // namespace

void TableTest::pickPointers(const InstructionForm &Form) {
  for (unsigned A = 0; A != NumWritableAux; ++A)
    C.Regs[Context::FirstAux + A] = Random();
  for (unsigned M = 0; M != NumWritableMain; ++M)
    C.Regs[M] = Random() % 3   ? Random() % 64 * 16
                : Random() % 4 ? pickAddress()
                               : Random() & 0xfff0fff0;
  for (unsigned M = 0; Form.Accesses[0].isPacked() && M != NumWritableMain;
       M += 2) {
    PackedAddresses Packed{};
    for (auto Which : {Packed.FirstLoad, Packed.SecondLoad, Packed.Store})
      Packed.set(Which, pickAddress());
    std::memcpy(&C.Regs[M], &Packed, sizeof Packed);
  }
}

/// Does to \p After and to Stored what the table says that \p A does.
void TableTest::predict(const Instruction &I, const AccessInfo &A,
                        Registers &After) {
  auto Read = [&](const OperandPart &Part, unsigned Register) {
    return read(C.Regs, I, Part.Operand, Register);
  };
  uint32_t Address = A.getAddress(Read);
  if (A.isPacked()) {
    uint32_t *Pair = &After[getPlace(I, A.Pointer)];
    PackedAddresses Packed(Pair[0], Pair[1]);
    Packed.set(PackedAddresses::Which(A.Slot), Address + A.getStep(Read));
    std::memcpy(Pair, &Packed, sizeof Packed);
  } else if (A.steps()) {
    After[getPlace(I, A.Pointer)] += A.getStep(Read);
  }

  if (!Machine.Tile.Arch.contains(Address, A.Size) || Address % A.Size)
    return;
  unsigned Place = getPlace(I, A.Data) + A.DataOffset;
  unsigned Bits = std::min(8 * A.Size, 32);
  for (unsigned Done = 0; Done < A.Size; Done += 4, ++Place) {
    if (A.IsStore) {
      Stored[Address + Done] = C.Regs[Place];
      continue;
    }
    APInt Loaded(Bits, uint32_t(Machine.load(Address + Done, Bits / 8)));
    After[Place] = A.Widen == Widening::Sign ? Loaded.getSExtValue()
                   : A.Widen == Widening::Broadcast
                       ? APInt::getSplat(32, Loaded).getZExtValue()
                       : Loaded.getZExtValue();
  }
}

TEST_F(TableTest, AccessesGiveEveryRegisterAndStoredWord) {
  const Architecture &Arch = Machine.Tile.Arch;
  for (uint32_t At = Arch.InterleavedBase; At != Arch.MemoryEnd; At += 4)
    Machine.store(At, Random(), 4);

  for (const InstructionForm &Form : getInstructionForms()) {
    if (!Form.is(InstructionRole::Memory) || !sim::getDefinition(Form.Op))
      continue;
    SCOPED_TRACE(Form.Mnemonic.str());
    for (auto [Flag, IsStore] : {std::pair(InstructionForm::Load, false),
                                 std::pair(InstructionForm::Store, true)})
      ASSERT_EQ(Form.is(Flag),
                is_contained(
                    map_range(Form.Accesses, std::mem_fn(&AccessInfo::IsStore)),
                    IsStore));
    if (Form.Accesses[0].loadsWeights())
      continue;

    unsigned Retired = 0;
    for (unsigned Try = 0; Try != 20000 && Retired != 50; ++Try) {
      std::optional<Instruction> I = pick(Form);
      if (!I)
        continue;
      pickPointers(Form);
      Registers Expected = C.Regs;
      Stored.clear();
      for (const AccessInfo &A : Form.Accesses)
        predict(*I, A, Expected);
      if (Machine.Tile.inject(C, Word))
        continue;
      ++Retired;
      for (unsigned Place = 0; Place != Context::Sink; ++Place)
        ASSERT_TRUE(!isWritable(Place) || C.Regs[Place] == Expected[Place])
            << printInstruction(*I) << " leaves place " << Place << " wrong";
      ASSERT_EQ(Stored.empty(), !Form.is(InstructionForm::Store));
      for (auto [Address, Value] : Stored)
        ASSERT_EQ(uint32_t(Machine.load(Address, 4)), Value)
            << printInstruction(*I);
    }
    EXPECT_EQ(Retired, 50u);
  }
}

TEST_F(TableTest, WeightsComeFromTheirPointer) {
  sim::Tile &T = Machine.Tile;
  for (const InstructionForm &Form : getInstructionForms()) {
    if (Form.Accesses.empty() || !Form.Accesses[0].loadsWeights())
      continue;
    uint32_t Address = T.Csr[scsr::CCCSLOAD] = pickAddress();
    ASSERT_FALSE(T.inject(T.Contexts[SupervisorContext], encode(Form.Op, {0})));
    EXPECT_EQ(T.Csr[scsr::CCCSLOAD] - Address, Form.Accesses[0].Size);
  }
}

/// Nothing for a formula that does not give the whole result.
static std::optional<uint32_t> compute(Formula F, uint32_t S, uint32_t T) {
  switch (F) {
  case Formula::Constant:
  case Formula::Move:
    return S;
  case Formula::Not:
    return ~S;
  case Formula::And:
    return S & T;
  case Formula::AndNot:
    return S & ~T;
  case Formula::Or:
    return S | T;
  case Formula::Xor:
    return S ^ T;
  case Formula::XorNot:
    return S ^ ~T;
  case Formula::Add:
    return S + T;
  case Formula::Subtract:
    return S - T;
  case Formula::Multiply:
    return S * T;
  case Formula::Min:
    return std::min<int32_t>(S, T);
  case Formula::Max:
    return std::max<int32_t>(S, T);
  case Formula::Abs:
    return std::abs(int32_t(S));
  case Formula::ShiftLeft:
    return S << T % 32;
  case Formula::ShiftRight:
    return S >> T % 32;
  case Formula::ShiftSigned:
    return int32_t(S) >> T % 32;
  case Formula::Equal:
    return S == T;
  case Formula::NotEqual:
    return S != T;
  case Formula::LessSigned:
    return int32_t(S) < int32_t(T);
  case Formula::LessUnsigned:
    return S < T;
  case Formula::LeadingZeros:
    return countl_zero(S);
  default:
    return std::nullopt;
  }
}

TEST_F(TableTest, FormulasGiveTheResult) {
  for (const InstructionForm &Form : getInstructionForms()) {
    if (!compute(Form.Computes, 0, 0))
      continue;
    for (unsigned Retired = 0; Retired != 50;) {
      std::optional<Instruction> I = pick(Form);
      if (!I || !isWritable(getPlace(*I, 0)))
        continue;
      ++Retired;
      for (unsigned Place = 0; Place != Context::Sink; ++Place)
        if (isWritable(Place))
          C.Regs[Place] = Random();
      Registers Before = C.Regs;
      ASSERT_FALSE(Machine.Tile.inject(C, Word)) << printInstruction(*I);
      unsigned Last = Form.Operands.size() - 1;
      for (unsigned N = 0; N != Form.Operands[0].numRegisters(); ++N)
        ASSERT_EQ(read(C.Regs, *I, 0, N),
                  compute(Form.Computes, read(Before, *I, 1, N),
                          read(Before, *I, Last, N)))
            << printInstruction(*I);
    }
  }
}
