//===-- ArchTest.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/arch/Instructions.h"
#include "ipu/arch/Machine.h"
#include "ipu/arch/Port.h"
#include "ipu/arch/SocRegisters.h"
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <set>

using namespace ipu;
using namespace llvm;

static const Architecture &Mk1 = Architecture::get(ArchKind::IPU1);
static const Architecture &Mk2 = Architecture::get(ArchKind::IPU2);
static const Architecture &Mk21 = Architecture::get(ArchKind::IPU21);

TEST(Architecture, IsFoundByNameAndFlags) {
  EXPECT_EQ(Architecture::fromName("IPU21"), &Mk21);
  EXPECT_EQ(Architecture::fromName("ipu3"), nullptr);
  EXPECT_EQ(Architecture::fromELFFlags(2), &Mk2);
  EXPECT_EQ(Architecture::fromELFFlags(0), nullptr);
}

TEST(Architecture, KnowsItsMemory) {
  EXPECT_EQ(Mk1.memorySize(), 256u * 1024);
  EXPECT_EQ(Mk2.memorySize(), 624u * 1024);
  EXPECT_TRUE(Mk2.contains(0xe7ffc, 4));
  EXPECT_FALSE(Mk2.contains(0xe7ffd, 4));
  EXPECT_FALSE(Mk2.contains(0x4bfff));
  EXPECT_FALSE(Mk2.contains(0x4c000, UINT64_MAX));
  EXPECT_TRUE(Mk2.isExecutable(0x7fffc));
  EXPECT_FALSE(Mk2.isExecutable(0x80000));
  EXPECT_FALSE(Mk2.isExecutable(0x4c002));
}

TEST(Architecture, InterleavesOnlyTheSecondRegion) {
  EXPECT_EQ(Mk2.bankOf(0x4c008), 0u);
  EXPECT_EQ(Mk2.bankOf(0x7ffff), 12u);
  EXPECT_EQ(Mk2.bankOf(0x80000), 13u);
  EXPECT_EQ(Mk2.bankOf(0x80008), 14u);
  EXPECT_EQ(Mk2.bankOf(0x87ff0), 13u);
  EXPECT_EQ(Mk2.bankOf(0xe7ff8), 38u);
  EXPECT_EQ(Mk1.bankOf(0x7fff8), 15u);
}

TEST(Architecture, OnlyIPU21RunsAnothersPrograms) {
  for (const Architecture &Chip : Architecture::all())
    for (const Architecture &Program : Architecture::all())
      EXPECT_EQ(Chip.canRun(Program),
                &Chip == &Program || (&Chip == &Mk21 && &Program == &Mk2));
}

TEST(Instructions, NoTwoFormsOverlap) {
  ArrayRef<InstructionForm> Forms = getInstructionForms();
  EXPECT_EQ(Forms.size(), 367u);
  for (const InstructionForm &A : Forms)
    for (const InstructionForm &B : Forms.take_front(unsigned(A.Op)))
      EXPECT_TRUE((A.Match ^ B.Match) & A.Mask & B.Mask)
          << A.Mnemonic.data() << " and " << B.Mnemonic.data();
}

TEST(Instructions, EachBitHasOneMeaning) {
  for (const InstructionForm &Form : getInstructionForms()) {
    uint32_t Used = Form.Mask | BundleBit;
    for (const OperandInfo &Operand : Form.Operands)
      for (BitField Piece : Operand.Pieces) {
        uint32_t Bits = Piece.Width ? Piece.mask() : 0;
        EXPECT_EQ(Used & Bits, 0u) << Form.Mnemonic.data();
        Used |= Bits;
      }
    EXPECT_EQ(Used, ~0u) << Form.Mnemonic.data();
  }
}

TEST(Instructions, EncodesTheWordsSeenOnAChip) {
  EXPECT_EQ(encode(Opcode::GET_mz, {1, 0x70}), 0x41010070u);
  EXPECT_EQ(encode(Opcode::PUT_zm, {0x70, 1}), 0x43108070u);
  EXPECT_EQ(encode(Opcode::LD32_mmmz, {0, 15, 1, 0}), 0x01f01000u);
  EXPECT_EQ(encode(Opcode::ST32_mmmz, {0, 1, 15, 0}), 0x4f10f000u);
  EXPECT_EQ(encode(Opcode::BRI_t, {0x4c000}), 0x40813000u);
  EXPECT_EQ(encode(Opcode::SETZI_mz, {14, 0}), 0x19e00000u);
}

TEST(Instructions, RejectsAMisalignedPair) {
  uint32_t Word = encode(Opcode::NOT64_pp, {2, 4});
  EXPECT_TRUE(decode(Word));
  EXPECT_FALSE(decode(Word | 1 << 4));
}

RC_GTEST_PROP(Instructions, EncodingUndoesDecoding, ()) {
  uint32_t Noise = *rc::gen::resize(100, rc::gen::arbitrary<uint32_t>());
  for (const InstructionForm &Form : getInstructionForms()) {
    uint32_t Word = Form.Match | (Noise & ~Form.Mask & ~BundleBit);
    if (std::optional<Instruction> I = decode(Word)) {
      RC_ASSERT(I->Form == &Form);
      RC_ASSERT(encode(Form.Op, ArrayRef(I->Operands.data(),
                                         Form.Operands.size())) == Word);
    }
  }
}

TEST(Registers, AreFoundByIndexAndName) {
  for (const Architecture &Arch : Architecture::all())
    for (RegisterSpace Space :
         {RegisterSpace::Supervisor, RegisterSpace::Worker, RegisterSpace::TDI})
      for (const ControlRegister &R : getControlRegisters(Arch, Space)) {
        EXPECT_EQ(findControlRegister(Arch, Space, R.Index), &R);
        EXPECT_EQ(findControlRegister(Arch, Space, R.Name), &R);
        uint32_t Used = 0;
        for (const RegisterField &Field : R.Fields) {
          EXPECT_GT(1u << Field.Bits.Shift, Used) << R.Name.data();
          Used |= Field.Bits.mask();
        }
        EXPECT_EQ(Used, R.Mask) << R.Name.data();
      }
}

TEST(Registers, DifferByArchitecture) {
  auto Find = [](const Architecture &Arch, unsigned Index) {
    return findControlRegister(Arch, RegisterSpace::Worker, Index);
  };
  EXPECT_EQ(Find(Mk2, wcsr::FP_SCL), nullptr);
  EXPECT_NE(Find(Mk21, wcsr::FP_SCL), nullptr);
  EXPECT_EQ(Find(Mk1, wcsr::REPEAT_COUNT)->Mask, 0xfffu);
  EXPECT_EQ(Find(Mk2, wcsr::REPEAT_COUNT)->Mask, 0xffffu);
}

TEST(Registers, DWARFNumber15IsA0) {
  EXPECT_EQ(getGeneralRegisters(RegisterFile::Main)[15].DWARFNumber,
            std::nullopt);
  EXPECT_EQ(getGeneralRegisters(RegisterFile::Aux)[0].DWARFNumber, 15u);
  EXPECT_EQ(getGeneralRegisters(RegisterFile::Main)[mreg::SP].Alias, "sp");
}

TEST(Registers, SocOffsetsAreDistinctAndBelowTheTDI) {
  for (const Architecture &Arch : Architecture::all()) {
    std::set<uint32_t> Seen;
    for (SocBlock Block : SocBlocks)
      for (const SocRegister &R : getSocRegisters(Arch, Block))
        if (R.Offset) {
          EXPECT_TRUE(Seen.insert(*R.Offset).second) << R.Name;
          EXPECT_LT(*R.Offset, tdi::WindowBase) << R.Name;
        }
    EXPECT_FALSE(Seen.empty());
  }
}

TEST(Machine, NamesItsNumbers) {
  EXPECT_EQ(getName(Exception(8)), "INVALID_ADDR");
  EXPECT_EQ(getName(Exception(15)), "IBRK");
  EXPECT_EQ(getName(SyncZone(3)), "INTERNAL");
  EXPECT_EQ(getName(SyncZone(15)), "GS2H_MSR");
  EXPECT_EQ(getContextName(1), "worker 0");
  EXPECT_EQ(getContextState(0x3000, 6), ContextState::ExceptedFault);
  for (unsigned Type = 1; Type != 16; ++Type)
    EXPECT_EQ(isFault(Exception(Type)), Type > 4 && Type != 11 && Type != 15);
}
