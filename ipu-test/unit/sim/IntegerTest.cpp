//===-- IntegerTest.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu-test/unit/sim/Core.h"
#include <gmock/gmock.h>
#include <random>

using namespace ipu;
using namespace ipu::test;
using namespace llvm;

namespace {
struct Case {
  const char *Mnemonic;
  std::vector<Bits> Inputs;
  Bits Result;
};
} // namespace

static void check(ArrayRef<Case> Cases) {
  Core C;
  for (const Case &Each : Cases) {
    EXPECT_EQ(C.run(Each.Mnemonic, Each.Inputs), Each.Result) << Each.Mnemonic;
    EXPECT_FALSE(C.Fault) << C.Fault.Cause;
  }
}

constexpr uint32_t Minus1 = 0xffffffff, Lowest = 0x80000000;

TEST(Integer, Arithmetic) {
  check({{"add", {Minus1, 3}, 2},
         {"sub", {3, 4}, Minus1},
         {"mul", {0x10001, 0x10003}, 0x40003},
         {"abs", {Minus1}, 1},
         {"abs", {7}, 7},
         {"abs", {Lowest}, 0},
         {"min", {Minus1, 1}, Minus1},
         {"max", {Minus1, 1}, 1},
         {"cmpeq", {5, 5}, 1},
         {"cmpeq", {5, 6}, 0},
         {"cmpne", {5, 6}, 1},
         {"cmpne", {5, 5}, 0},
         {"cmpslt", {Minus1, 0}, 1},
         {"cmpslt", {0, 0}, 0},
         {"cmpult", {Minus1, 0}, 0},
         {"cmpult", {0, Minus1}, 1},
         {"movz", {1, 0, 3}, 1},
         {"movz", {1, 2, 3}, 3},
         {"setzi", {0xfffff}, 0xfffff},
         {"atom", {1}, 1},
         {"shl", {3, 31}, Lowest},
         {"shr", {Lowest, 31}, 1},
         {"shrs", {Lowest, 31}, Minus1},
         {"shl", {1, 33}, 2}});
}

TEST(Integer, BitOperations) {
  constexpr uint64_t S = 0xc0000000c, T = 0xa0000000a;
  check({{"and", {0xc, 0xa}, 8},
         {"andc", {0xc, 0xa}, 4},
         {"or", {0xc, 0xa}, 0xe},
         {"xor", {0xc, 0xa}, 6},
         {"xnor", {0xc, 0xa}, 0xfffffff9},
         {"not", {0xc}, 0xfffffff3},
         {"and64", {S, T}, 0x800000008},
         {"andc64", {S, T}, 0x400000004},
         {"or64", {S, T}, 0xe0000000e},
         {"not64", {S}, 0xfffffff3fffffff3},
         {"clz", {0}, 32},
         {"clz", {0x100}, 23},
         {"cms", {0}, 31},
         {"cms", {Minus1}, 31},
         {"cms", {0xfffffe00}, 22},
         {"cms", {0x40000000}, 0},
         {"popc", {0xf0000001}, 5},
         {"bitrev8", {0x01020ff1}, 0x8040f08f}});
}

TEST(Integer, Permutations) {
  constexpr uint32_t S = 0x53525150, T = 0x73727170;
  constexpr uint64_t Wide = 0x5100000050, Other = 0x7100000070;
  check({{"swap8", {S}, 0x52535051},
         {"sort8", {S}, 0x53515250},
         {"sort8x8lo", {S, T}, 0x72705250},
         {"sort8x8hi", {S, T}, 0x73715351},
         {"shuf8x8lo", {S, T}, 0x71517050},
         {"shuf8x8hi", {S, T}, 0x73537252},
         {"roll8l", {S, T}, 0x72717053},
         {"roll8r", {S, T}, 0x70535251},
         {"roll16", {S, T}, 0x71705352},
         {"sort4x16lo", {S, T}, 0x71705150},
         {"sort4x16hi", {S, T}, 0x73725352},
         {"roll32", {Wide, Other}, 0x7000000051},
         {"sort4x32lo", {Wide, Other}, 0x7000000050},
         {"sort4x32hi", {Wide, Other}, 0x7100000051}});
}

TEST(Integer, ConstantsAreExtendedAsTheirFormSays) {
  Core C;
  EXPECT_EQ(C.run(getForm(Opcode::ADD_mmz), {0, 0xffff}), 0xffffu);
  EXPECT_EQ(C.run(getForm(Opcode::ADD_mms), {0, Minus1}), Minus1);
  EXPECT_EQ(C.run(getForm(Opcode::OR_mmh), {1, 0xfff00000}), 0xfff00001u);
  EXPECT_EQ(C.run(getForm(Opcode::SUB_mzm), {10, 3}), 7u);
}

/// What the plain form must be given to see the same operand.
static Bits spread(OperandKind Kind, Bits Value) {
  if (Kind == OperandKind::ABroadcast)
    return ~Bits(0) / 0xffffffff * uint32_t(Value);
  if (Kind == OperandKind::ABroadcastLow || Kind == OperandKind::ABroadcastHigh)
    return ~Bits(0) / 0xffff *
           lane<uint16_t>(Value, Kind == OperandKind::ABroadcastHigh);
  return Value;
}

// So the other tests need check only the plain form of each mnemonic.
TEST(Forms, AgreeWithThePlainFormOfTheirMnemonic) {
  std::mt19937_64 Random;
  Core C;
  for (const InstructionForm &Form : getInstructionForms()) {
    const InstructionForm &Plain = plainFormOf(Form.Mnemonic);
    if (&Form == &Plain ||
        Form.is(InstructionForm::Load | InstructionForm::Store |
                InstructionForm::Control))
      continue;
    for (unsigned Trial = 0; Trial != 50; ++Trial) {
      std::vector<Bits> Inputs, PlainInputs;
      for (const OperandInfo &Operand : Form.Operands)
        if (Operand.IsRead) {
          Inputs.push_back(Operand.numRegisters() ? Random()
                                                  : Operand.extract(Random()));
          PlainInputs.push_back(spread(Operand.Kind, Inputs.back()));
        }
      ASSERT_EQ(C.run(Form, Inputs), C.run(Plain, PlainInputs))
          << Form.Mnemonic.data();
    }
  }
}

TEST(Forms, AllButTwoAreSimulated) {
  std::vector<std::string> Unknown;
  for (const InstructionForm &Form : getInstructionForms()) {
    sim::Fault F = sim::findProblem(Architecture::get(ArchKind::IPU21),
                                    Form.Match, 0, nullptr);
    if (F.Type == Exception::INVALID_INSTR)
      Unknown.push_back(F.Cause);
  }
  EXPECT_THAT(
      Unknown,
      testing::UnorderedElementsAre(
          "f32sisov2slic is not simulated, since its behaviour is unknown",
          "ldb16b16 is not simulated, since its behaviour is unknown"));
}

TEST(Forms, ExistOnlyOnTheirArchitectures) {
  Core C(ArchKind::IPU2);
  C.run("f8v4tof16", {0});
  EXPECT_EQ(C.Fault.Cause, "this form of f8v4tof16 does not exist on ipu2");
}
