//===-- LoadStoreTest.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu-test/unit/sim/Core.h"
#include <gmock/gmock.h>

using namespace ipu;
using namespace ipu::test;
using namespace llvm;
using testing::HasSubstr;

namespace {
/// In three different banks.
constexpr uint32_t A = 0x90000, B = 0x98000, Out = 0xa0000;
constexpr uint64_t A0 = 0x8786858483828180, A1 = 0x8f8e8d8c8b8a8988;
constexpr uint64_t B0 = 0x1716151413121110;
constexpr Bits Wide = Bits(A1) << 64 | A0;

struct LoadStore : testing::Test, Core {
  LoadStore() {
    store(A, Wide);
    store(B, B0);
  }
  Bits addresses(uint32_t First, uint32_t Second, uint32_t Third) {
    return words({First | Third << 21, Second | Third >> 11 << 21});
  }
};

struct Access {
  const char *Mnemonic;
  unsigned Size;
  Bits Value;
};
} // namespace

TEST_F(LoadStore, EveryPlainAndSteppingLoad) {
  for (auto [Name, Size, Value] :
       {Access{"ldz8", 1, 0x80}, Access{"lds8", 1, 0xffffff80},
        Access{"ldb8", 1, 0x80808080}, Access{"ldz16", 2, 0x8180},
        Access{"lds16", 2, 0xffff8180}, Access{"ldb16", 2, 0x81808180},
        Access{"ld32", 4, 0x83828180}, Access{"ld64", 8, A0},
        Access{"ld128", 16, Wide}}) {
    SCOPED_TRACE(Name);
    for (const InstructionForm *Form : formsOf(Name))
      EXPECT_EQ(run(*Form, {A - 1 - 3 * Size, 1, 3}), Value);
    for (const InstructionForm *Form : formsOf(Name + std::string("step"))) {
      EXPECT_EQ(run(*Form, {A - 100, 100, uint32_t(-2)}), Value);
      EXPECT_EQ(operand(2), 100 - 2 * Size);
    }
  }
}

TEST_F(LoadStore, EveryPlainAndSteppingStore) {
  for (auto [Name, Size, Value] :
       {Access{"st32", 4, 0x83828180}, Access{"st64", 8, A0}}) {
    SCOPED_TRACE(Name);
    for (const InstructionForm *Form : formsOf(Name)) {
      store(Out, 0);
      run(*Form, {Value, Out - 1 - 3 * Size, 1, 3});
      EXPECT_EQ(load(Out, 16), Value);
    }
    for (const InstructionForm *Form : formsOf(Name + std::string("step"))) {
      store(Out, 0);
      run(*Form, {Value, Out - 100, 100, uint32_t(-2)});
      EXPECT_EQ(load(Out, 16), Value);
      EXPECT_EQ(operand(2), 100 - 2 * Size);
    }
  }
  run("stm32", {7, Out - 12, 3});
  run("stm32step", {8, Out + 4, 3});
  EXPECT_EQ(load(Out, 8), words({7, 8}));
  EXPECT_EQ(operand(1), Out + 16);
}

TEST_F(LoadStore, ABadAddressChangesNothing) {
  EXPECT_EQ(run("ld32step", {0xe8000, 0, 1}), 0xa5a5a5a5);
  EXPECT_EQ(operand(2), 0u);
  EXPECT_EQ(Fault.Type, Exception::INVALID_ADDR);
  EXPECT_EQ(
      Fault.Cause,
      "4-byte load from 0xe8000 is outside tile memory (0x4c000-0xe7fff)");
  for (uint32_t Address : {0u, 0x4bffcu, A | 1 << 21, 0xfffffffcu}) {
    run("st32", {1, Address, 0, 0});
    EXPECT_THAT(Fault.Cause, HasSubstr("outside tile memory"));
  }
  run("st64", {1, A + 4, 0, 0});
  EXPECT_EQ(Fault.Cause, "8-byte store to 0x90004 is not aligned to 8 bytes");
  run("ld128", {0x7fff0, 0, 0});
  EXPECT_THAT(Fault.Cause, HasSubstr("outside interleaved memory"));
  EXPECT_EQ(load(A, 16), Wide);
}

TEST_F(LoadStore, PacedAccessesStepByTheSelectedStride) {
  Bits Start = addresses(A, B, Out);
  EXPECT_EQ(run("tapack", {A | 1 << 21, B, Out}), Start);
  // Selectors 1, 2 and 3 give 5, -1 and 100.
  constexpr uint32_t Strides = 5 | 0x3ff << 10 | 100 << 20;

  EXPECT_EQ(run("ld2x64pace", {Start, Strides, 0b1000}), A0);
  EXPECT_EQ(operand(1), B0);
  EXPECT_EQ(operand(2), addresses(A + 8, B - 8, Out));

  EXPECT_EQ(run("ld64a32pace", {Start, Strides, 0b0111}), A0);
  EXPECT_EQ(operand(1), 0x13121110u);
  EXPECT_EQ(operand(2), addresses(A + 800, B + 20, Out));

  EXPECT_EQ(run("ld64b16pace", {Start, Strides, 0b0100}), A0);
  EXPECT_EQ(operand(1), 0x11101110u);
  EXPECT_EQ(operand(2), addresses(A + 8, B + 10, Out));

  run("st64pace", {1, Start, Strides, 0b10});
  EXPECT_EQ(load(Out, 8), 1u);
  EXPECT_EQ(operand(1), addresses(A, B, Out - 8));

  EXPECT_EQ(run("ldst64pace", {2, Start, Strides, 0b1101}), A0);
  EXPECT_EQ(load(Out, 8), 2u);
  EXPECT_EQ(operand(2), addresses(A + 40, B, Out + 800));

  EXPECT_EQ(run("ld2xst64pace", {3, Start, Strides, 0b111001}),
            Bits(B0) << 64 | A0);
  EXPECT_EQ(load(Out, 8), 3u);
  EXPECT_EQ(operand(2), addresses(A + 40, B - 8, Out + 800));
}

TEST_F(LoadStore, DeltaLoadsUseTheOldDelta) {
  for (auto [Name, Size, Value] :
       {Access{"ldd16a32", 2, 0x8b8a8988}, Access{"ldd16a64", 2, A1},
        Access{"ldd16b16", 2, 0x89888988},
        Access{"ldd16v2a32", 4, 0x83828180}}) {
    SCOPED_TRACE(Name);
    EXPECT_EQ(run(Name, {B, A - 8, 0x00080010}), Value);
    EXPECT_EQ(operand(1), B + Size);
    EXPECT_EQ(operand(3), load(B, Size));
  }
  EXPECT_EQ(run("ld64a32", {B, A, 0xffff0004}),
            words({0xa5a5a5a5, 0x87868584, 0x13121110, 0x17161514}));
  EXPECT_EQ(operand(1), B + 8);
}

TEST_F(LoadStore, TwoAccessesToOneBankConflict) {
  auto Paced = [&](uint32_t First, uint32_t Second) {
    run("ld2x64pace", {addresses(First, Second, 0), 0, 0});
    return Fault.Type;
  };
  EXPECT_EQ(Paced(A, A + 8), Exception::NONE);
  EXPECT_EQ(Paced(A, A + 0x4010), Exception::CONFLICT);
  EXPECT_EQ(Paced(0x50000, 0x50008), Exception::CONFLICT);
  EXPECT_EQ(Paced(0x50000, 0x54000), Exception::NONE);
  EXPECT_EQ(Paced(0x88000, 0x8fff0), Exception::CONFLICT);
  EXPECT_EQ(Paced(0x8fff0, 0x90000), Exception::NONE);
  EXPECT_EQ(Paced(0, 0), Exception::INVALID_ADDR);

  run("ld2xst64pace", {1, addresses(B, A + 16, A), 0, 0});
  EXPECT_EQ(Fault.Cause, "one instruction accesses 0x90010 and 0x90000, which "
                         "are both in memory bank 17");
  EXPECT_EQ(load(A, 8), A0);
  run("ldd16a32", {A, A, 0});
  EXPECT_EQ(Fault.Type, Exception::CONFLICT);
  run("ld2xst64pace", {1, addresses(A, 0x50000, Out), 0, 0});
  EXPECT_EQ(Fault.Type, Exception::INVALID_ADDR);
}

TEST_F(LoadStore, DestinationsMustNotOverlap) {
  for (uint32_t Pair : {0, 14})
    EXPECT_EQ(Tile.inject(Worker, encode(Opcode::LD2X64PACE_pptmz,
                                         {Pair, Pair, 0, 15, 0}))
                  .Type,
              Exception::INVALID_OP);
}

TEST_F(LoadStore, WeightsComeFromCCCSLOAD) {
  Tile.Csr[scsr::CCCSLOAD] = A;
  run("ld128putcs", {3});
  EXPECT_EQ(Fault.Type, Exception::INVALID_OP);
  run("ld64putcs", {64});
  EXPECT_EQ(Fault.Cause, "there is no weight register 64; ipu21 has 64");
  run("ld128putcs", {62});
  EXPECT_EQ(Tile.Csr[scsr::CCCSLOAD], A + 16);
  Tile.Csr[scsr::CCCSLOAD] = B;
  run("ld64putcs", {61});
  EXPECT_EQ(Tile.Csr[scsr::CCCSLOAD], B + 8);
  EXPECT_THAT(ArrayRef(Tile.Weights.get()).take_back(3),
              testing::ElementsAre(B0, A0, A1));
  Tile.put(Tile.getSupervisor(), scsr::CR, 4);
  EXPECT_THAT(Tile.Weights.get(), testing::Each(0));
}
