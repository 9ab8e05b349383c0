//===-- PrologueAnalysisTest.cpp ------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/unwind/PrologueAnalysis.h"
#include "Code.h"
#include "gtest/gtest.h"
#include <rapidcheck/gtest.h>

using namespace ipu;
using namespace ipu::mreg;
using namespace ipu::test;

namespace {

class Analysed : public PrologueAnalysis {
public:
  Analysed(const std::vector<uint32_t> &Words,
           llvm::ArrayRef<uint32_t> Entries = {})
      : PrologueAnalysis(toCode(Words), Entries, at(0)) {}

  const FrameRules &rules(unsigned Place) const {
    return findRow(at(Place))->Rules;
  }
  std::string cfa(unsigned Place) const {
    return show(rules(Place).Registers[SP]);
  }
  std::string returnAddress(unsigned Place) const {
    return show(rules(Place).ReturnAddress);
  }
  std::string saved(unsigned Place, unsigned Reg) const {
    return show(rules(Place).Registers[Reg]);
  }

  static std::string show(FrameRule Rule) {
    std::string Sum = getFrameRegister(Rule.Base).Name.str() +
                      (Rule.Offset < 0 ? "" : "+") +
                      std::to_string(Rule.Offset);
    return !Rule.Kind                       ? "lost"
           : Rule.Kind == FrameRule::Memory ? "[" + Sum + "]"
                                            : Sum;
  }

private:
  static Code toCode(const std::vector<uint32_t> &Words) {
    Code Result{CodeBase, {}};
    for (uint32_t Word : Words)
      for (unsigned Shift : {0, 8, 16, 24})
        Result.Bytes.push_back(Word >> Shift);
    return Result;
  }
};

TEST(PrologueAnalysis, FollowsPrologueAndEpilogue) {
  Analysed A({add(SP, SP, -16), store(LR, SP, 3), call(6), load(LR, SP, 3),
              add(SP, SP, 16), br(), br()});
  const char *CFAs[] = {"m11+0",  "m11+16", "m11+16",
                        "m11+16", "m11+16", "m11+0"};
  const char *Returns[] = {"m10+0",    "m10+0",    "[m11+12]",
                           "[m11+12]", "[m11+12]", "m10+0"};
  for (unsigned Place = 0; Place != 6; ++Place) {
    EXPECT_EQ(A.cfa(Place), CFAs[Place]) << Place;
    EXPECT_EQ(A.returnAddress(Place), Returns[Place]) << Place;
  }
  EXPECT_EQ(A.findRow(at(7)), nullptr);
  EXPECT_EQ(A.findRow(CodeBase - 4), nullptr);
}

TEST(PrologueAnalysis, KeepsTheFrameAfterAnEarlyReturn) {
  Analysed A(
      {add(SP, SP, -8), jumpIf(4), add(SP, SP, 8), br(), nop(), jump(2)});
  EXPECT_EQ(A.cfa(3), "m11+0");
  EXPECT_EQ(A.cfa(4), "m11+8");
}

TEST(PrologueAnalysis, FindsAReturnAddressOutsideTheStack) {
  EXPECT_EQ(Analysed({mov(5, LR), call(3), br(5), br()}).returnAddress(1),
            "m5+0");
  EXPECT_EQ(Analysed({store(LR, WorkerBase, 2), call(3), br(), br()})
                .returnAddress(1),
            "[m12+8]");
  EXPECT_EQ(Analysed({set(1, 400), store(LR, 1, 1), call(4), br(), br()})
                .returnAddress(2),
            "[m15+404]");
}

TEST(PrologueAnalysis, TakesTheLinkRegisterFromTheCall) {
  EXPECT_EQ(Analysed({call(2, 6), br(), br(6)}).returnAddress(2), "m6+0");
}

TEST(PrologueAnalysis, UsesTheFramePointerAfterAnAlloca) {
  Analysed A({add(SP, SP, -8), store(FP, SP, 1), mov(FP, SP),
              encode(Opcode::SUB_mmm, {SP, SP, 0}), nop(), br()});
  EXPECT_EQ(A.cfa(4), "m9+8");
  EXPECT_EQ(A.saved(4, FP), "[m9+4]");
}

TEST(PrologueAnalysis, FindsSavesBelowARealignment) {
  Analysed A({add(6, SP, -8), store(BP, 6, 0), mov(BP, SP), add(SP, SP, -72),
              encode(Opcode::ANDC_mmz, {SP, SP, 63}), store(LR, SP, 5), call(8),
              br(), br()});
  EXPECT_EQ(A.cfa(6), "m8+0");
  EXPECT_EQ(A.saved(6, BP), "[m8-8]");
  EXPECT_EQ(A.returnAddress(6), "[m11+20]");
}

TEST(PrologueAnalysis, FollowsPairsAndPushes) {
  Analysed A({add(SP, SP, -8),
              encode(Opcode::ST64STEP_pmms, {6, Zero, SP, uint32_t(-1)}),
              encode(Opcode::SETZI_az, {7, 0}), br()});
  EXPECT_EQ(A.cfa(3), "m11+16");
  EXPECT_EQ(A.saved(3, FirstAuxFrameRegister + 6), "[m11+8]");
  EXPECT_EQ(A.saved(3, FirstAuxFrameRegister + 7), "[m11+12]");
}

TEST(PrologueAnalysis, LooksInsideBundles) {
  Analysed A({add(SP, SP, -8) | BundleBit,
              encode(Opcode::SETZI_az, {6, 0}) | BundleBit, br()});
  EXPECT_EQ(A.cfa(1), "m11+0");
  EXPECT_EQ(A.cfa(2), "m11+8");
  EXPECT_EQ(A.saved(2, FirstAuxFrameRegister + 6), "lost");
}

TEST(PrologueAnalysis, LosesWhatALoopChanges) {
  uint32_t Fnop = encode(Opcode::SETZI_az, {13, 0}) | BundleBit;
  Analysed Repeat(
      {encode(Opcode::RPT_zz, {3, 0}), add(7, 7, 1) | BundleBit, Fnop, br()});
  EXPECT_EQ(Repeat.saved(1, 7), "lost");
  EXPECT_EQ(Repeat.cfa(3), "m11+0");
  EXPECT_EQ(Analysed({nop(), add(SP, SP, -8), jumpIf(1), br()}).cfa(3), "lost");
}

TEST(PrologueAnalysis, GivesTheCasesOfAJumpTableItsFrame) {
  Analysed A(
      {add(SP, SP, -24), br(1), nop(), jump(5), nop(), add(SP, SP, 24), br()});
  EXPECT_EQ(A.cfa(2), "m11+24");
  EXPECT_EQ(A.cfa(4), "m11+24");
  EXPECT_EQ(A.cfa(6), "m11+0");
}

TEST(PrologueAnalysis, DoesNotReturnIntoAnotherFrame) {
  Analysed A(
      {jumpIf(4), add(SP, SP, -8), store(LR, SP, 0), call(5), br(), jump(5)});
  EXPECT_EQ(A.cfa(4), "m11+0");
  EXPECT_EQ(A.returnAddress(4), "m10+0");
}

TEST(PrologueAnalysis, KnowsWhereContextsStart) {
  uint32_t Exit = encode(Opcode::EXITZ_m, Zero);
  Analysed A({set(0, at(4)), encode(Opcode::RUNALL_mmz, {0, Zero, 0}), call(5),
              jump(3),
              /*run*/ jump(4), /*called*/ Exit, /*never reached*/ Exit, br()},
             at(0));
  for (unsigned Place = 0; Place != 8; ++Place)
    EXPECT_EQ(A.findRow(at(Place))->IsOutermost, Place != 5 && Place != 7)
        << Place;
}

TEST(PrologueAnalysis, RemembersFirstArguments) {
  Analysed A({add(SP, SP, -32), mov(7, 0), add(0, SP, 8), call(8), add(0, 7, 4),
              call(8), call(8), br(), br()});
  EXPECT_EQ(Analysed::show(A.getFirstArgument(at(4))), "m11+8");
  EXPECT_EQ(Analysed::show(A.getFirstArgument(at(6))), "m0+4");
  EXPECT_EQ(Analysed::show(A.getFirstArgument(at(7))), "lost");
}

RC_GTEST_PROP(PrologueAnalysis, CoversAnyWords, ()) {
  auto Place = rc::gen::inRange(0u, 40u);
  auto Words = *rc::gen::container<std::vector<uint32_t>>(
      rc::gen::oneOf(rc::gen::resize(100, rc::gen::arbitrary<uint32_t>()),
                     rc::gen::map(Place, jumpIf), rc::gen::map(Place, jump),
                     rc::gen::map(Place, [](unsigned To) { return call(To); }),
                     rc::gen::element(br(), br(1), add(SP, SP, -8),
                                      store(LR, SP, 0), load(LR, SP, 0))));
  Analysed A(Words);
  for (unsigned N = 0; N != Words.size(); ++N)
    RC_ASSERT(A.findRow(at(N)) != nullptr);
}

} // namespace
