//===-- UnwinderTest.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Code.h"
#include "ipu/analysis/unwind/Backtrace.h"
#include "llvm/BinaryFormat/ELF.h"
#include "gmock/gmock.h"
#include <rapidcheck/gtest.h>

using namespace ipu;
using namespace ipu::mreg;
using namespace ipu::test;
using namespace llvm;
using testing::ElementsAre;

namespace {

/// A program with no sections, which starts at its first word.
std::shared_ptr<const Image> makeProgram(const std::vector<uint32_t> &Words) {
  struct {
    ELF::Elf32_Ehdr File;
    ELF::Elf32_Phdr Code;
  } H{};
  copy(StringRef("\177ELF\1\1\1"), H.File.e_ident);
  H.File.e_type = ELF::ET_EXEC;
  H.File.e_machine = ELF::EM_GRAPHCORE_IPU;
  H.File.e_flags = ELF::EF_GRAPHCORE_ARCH_IPU21;
  H.File.e_entry = CodeBase;
  H.File.e_phoff = sizeof H.File;
  H.File.e_phentsize = sizeof H.Code;
  H.File.e_phnum = 1;
  uint32_t Size = 4 * Words.size();
  H.Code = {ELF::PT_LOAD, sizeof H, CodeBase,  CodeBase,
            Size,         Size,     ELF::PF_X, 4};
  std::string Bytes(reinterpret_cast<const char *>(&H), sizeof H);
  Bytes.append(reinterpret_cast<const char *>(Words.data()), Size);
  return cantFail(Image::create(MemoryBuffer::getMemBufferCopy(Bytes)));
}

class UnwinderTest : public testing::Test, public ContextReader {
public:
  static constexpr uint32_t Stack = 0x60000;

  std::optional<uint32_t> readRegister(unsigned Reg) override {
    return Registers[Reg];
  }
  std::optional<uint32_t> readWord(uint32_t Address) override {
    return Memory.count(Address) ? std::optional(Memory[Address])
                                 : std::nullopt;
  }

  std::vector<uint32_t> unwind(uint32_t PC) {
    std::vector<uint32_t> PCs;
    for (const Frame &F : U.unwind(PC, *this))
      PCs.push_back(F.PC);
    return PCs;
  }

  std::shared_ptr<const Image> Program = makeProgram(
      {/*0: the entry*/ add(0, SP, 8), call(3), jump(2),
       /*3: keeps its return address in a register*/ mov(5, LR), call(6), br(5),
       /*6: recurses*/ add(SP, SP, -8), store(LR, SP, 1), store(7, SP, 0),
       set(7, 0), jumpIf(12), call(6),
       /*12*/ load(7, SP, 0), load(LR, SP, 1), add(SP, SP, 8), br()});
  Unwinder U{*Program};
  std::array<uint32_t, NumFrameRegisters> Registers{};
  std::map<uint32_t, uint32_t> Memory;
};

TEST_F(UnwinderTest, EndsAtTheEntry) {
  Registers[SP] = Stack - 16;
  Registers[5] = at(2);
  Memory = {{Stack - 16, 70},
            {Stack - 12, at(12)},
            {Stack - 8, 71},
            {Stack - 4, at(5)}};
  Registers[LR] = at(12);
  EXPECT_THAT(unwind(at(10)), ElementsAre(at(10), at(12), at(5), at(2)));

  std::vector<Frame> Frames = U.unwind(at(10), *this);
  EXPECT_EQ(Frames[1].Site, at(11));
  EXPECT_EQ(Frames[1].Registers[7].read(*this), 70u);
  EXPECT_EQ(Frames[3].Registers[7].read(*this), 71u);
  EXPECT_EQ(Frames[3].Registers[SP].read(*this), Stack);
}

TEST_F(UnwinderTest, NeedsNoStack) {
  Registers[5] = at(2);
  Registers[LR] = at(5);
  EXPECT_THAT(unwind(at(6)), ElementsAre(at(6), at(5), at(2)));
}

TEST_F(UnwinderTest, FindsTheCallerOfABadPointer) {
  Registers[LR] = at(2);
  EXPECT_THAT(unwind(0), ElementsAre(0, at(2)));
}

TEST_F(UnwinderTest, StopsAtDamage) {
  Registers[SP] = Stack;
  EXPECT_THAT(unwind(at(12)), ElementsAre(at(12)));
  for (uint32_t Bad : {0u, at(5) + 1, at(100)}) {
    Memory[Stack + 4] = Bad;
    EXPECT_THAT(unwind(at(12)), ElementsAre(at(12)));
  }
  Memory[Stack + 4] = Registers[5] = at(5);
  EXPECT_THAT(unwind(at(12)), ElementsAre(at(12), at(5)));
}

TEST_F(UnwinderTest, FindsAResultAddressThatWasPassedOn) {
  Registers[SP] = Stack;
  Registers[5] = at(2);
  EXPECT_EQ(U.findResultAddress(at(2), *this), Stack + 8);
  EXPECT_EQ(U.findResultAddress(at(5), *this), Stack + 8);
  EXPECT_EQ(U.findResultAddress(at(3), *this), std::nullopt);
}

RC_GTEST_FIXTURE_PROP(UnwinderTest, EndsOnAnyStack, ()) {
  auto Code = rc::gen::map(rc::gen::inRange(0u, 18u), at);
  for (uint32_t &Reg : Registers)
    Reg = *Code;
  Registers[SP] = Stack;
  for (unsigned Word = 0; Word != 20; ++Word)
    Memory[Stack + 4 * Word] = *Code;
  RC_ASSERT(unwind(*Code).size() <= 11 * NumWritableMain);
}

TEST(UnwinderCache, SharesAndDrops) {
  UnwinderCache Cache;
  auto First = makeProgram({br()}), Second = makeProgram({br()});
  std::weak_ptr<const Unwinder> Made = Cache.get(First);
  EXPECT_EQ(Cache.get(First), Made.lock());
  First.reset();
  EXPECT_NE(Cache.get(Second), nullptr);
  EXPECT_TRUE(Made.expired());
}

std::string print(ArrayRef<SourceFrame> Frames) {
  std::string Text;
  raw_string_ostream OS(Text);
  printBacktrace(Frames, 1, OS);
  return Text;
}

TEST(PrintBacktrace, FoldsRecursionAndEscapesNames) {
  SourceLocation Inner{"a\033b", "/x/a.h", 3}, Outer{"f", "a.c", 9}, Bare;
  EXPECT_EQ(print({{16, &Inner, true},
                   {16, &Outer, false},
                   {16, &Outer, false},
                   {32, &Bare, false}}),
            " #0 0x10 in a\\x1bb [inlined] at a.h:3\n"
            " #1-2 0x10 in f at a.c:9\n"
            " #3 0x20\n");
}

TEST(PrintBacktrace, LeavesOutTheMiddleOfADeepStack) {
  SourceLocation Pair[2];
  std::vector<SourceFrame> Frames;
  for (uint32_t N = 0; N != 1000; ++N)
    Frames.push_back({N, &Pair[N % 2], false});
  EXPECT_THAT(
      print(Frames),
      testing::HasSubstr(" #29 0x1d\n #30-989 are not shown\n #990 0x3de\n"));
}

} // namespace
