//===-- ImageTest.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu-test/unit/image/Executable.h"
#include "ipu/image/Program.h"
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

using namespace ipu;
using namespace ipu::test;
using namespace llvm;
using testing::ElementsAre;
using testing::HasSubstr;

static const Executable Valid({0x44332211, 0x88776655});

static std::string errorOf(StringRef Bytes) {
  return toString(parseImage(Bytes).takeError());
}

static std::string errorAfter(function_ref<void(Executable &)> Spoil) {
  Executable E = Valid;
  Spoil(E);
  return errorOf(E.bytes());
}

TEST(Image, ReadsSegmentsInOrderWithZerosBetween) {
  Executable E = Valid;
  E.Segments[1] = E.Segments[0];
  E.Segments[1].p_filesz = E.Segments[1].p_memsz = 2;
  E.Segments[0].p_vaddr += 4;
  E.Segments[0].p_filesz = 1;
  E.Segments[0].p_flags = ELF::PF_W;
  std::shared_ptr<const Image> I = cantFail(parseImage(E.bytes()));

  EXPECT_EQ(I->getArchitecture().Name, "ipu21");
  EXPECT_EQ(I->getEntry(), 0x4c000u);
  ASSERT_EQ(I->getSegments().size(), 2u);
  EXPECT_EQ(I->getSegments()[1].Address, 0x4c004u);
  EXPECT_EQ(I->getSegments()[1].Size, 8u);
  ASSERT_EQ(I->getCodeRanges().size(), 1u);
  EXPECT_EQ(I->getCodeRanges()[0].End, 0x4c002u);
  std::vector<uint8_t> Bytes(5, 0xff);
  I->read(0x4c001, Bytes);
  EXPECT_THAT(Bytes, ElementsAre(0x22, 0, 0, 0x11, 0));
}

TEST(Image, NamesWhatIsWrongWithAFile) {
  EXPECT_EQ(errorOf(""), "'a.elf': the file is empty");
  EXPECT_EQ(errorOf("#!/bin/sh"), "'a.elf': not an ELF file");
  EXPECT_THAT(toString(Program::open(".").takeError()), HasSubstr("directory"));
  EXPECT_THAT(toString(Program::open("absent.elf").takeError()),
              HasSubstr("'absent.elf': No such file"));
}

TEST(Image, NamesWhatIsWrongWithAHeader) {
#define EXPECT_ERROR(Change, Text)                                             \
  EXPECT_THAT(errorAfter([](Executable &E) { E.Change; }), HasSubstr(Text))
  EXPECT_ERROR(Header.e_machine = ELF::EM_X86_64, "machine is x86_64 (62)");
  EXPECT_ERROR(Header.e_ident[ELF::EI_CLASS] = ELF::ELFCLASS64, "32-bit");
  EXPECT_ERROR(Header.e_type = ELF::ET_REL, "link it first");
  EXPECT_ERROR(Header.e_type = ELF::ET_DYN, "its ELF type is 3");
  EXPECT_ERROR(Header.e_flags = 0, "unknown IPU architecture");
  EXPECT_ERROR(Header.e_entry = 0, "is _start defined?");
  EXPECT_ERROR(Header.e_entry = 0x4c002, "not a multiple of 4");
  EXPECT_ERROR(Header.e_entry = 0x80000, "outside executable tile memory");
  EXPECT_ERROR(Header.e_phnum = 100, "truncated or damaged");
  EXPECT_ERROR(Header.e_shoff = 0x1000, "truncated or damaged");
  EXPECT_ERROR(Header.e_phnum = 0, "nothing to load");
  EXPECT_ERROR(Segments[0].p_vaddr = 0xe7ffc,
               "0xe7ffc-0xe8003 is outside ipu21 tile memory");
  EXPECT_ERROR(Segments[0].p_memsz = ~0u, "outside ipu21 tile memory");
  EXPECT_ERROR(Segments[0].p_memsz = 4, "larger in the file");
  EXPECT_ERROR(Segments[0].p_offset = ~0u, "truncated or damaged");
  EXPECT_ERROR(Segments[1] = E.Segments[0], "overlap");
#undef EXPECT_ERROR
}

TEST(Image, RejectsEveryTruncation) {
  std::string Bytes = Valid.bytes();
  for (size_t Size = 4; Size != Bytes.size(); ++Size)
    EXPECT_THAT(errorOf(Bytes.substr(0, Size)), HasSubstr("truncated")) << Size;
}

RC_GTEST_PROP(Image, ADamagedFileIsRejectedOrSound, (uint8_t Byte)) {
  for (size_t At = 0; At != Valid.bytes().size(); ++At) {
    std::string Bytes = Valid.bytes();
    Bytes[At] = Byte;
    auto I = parseImage(Bytes);
    if (!I) {
      RC_ASSERT(StringRef(toString(I.takeError())).starts_with("'a.elf': "));
      continue;
    }
    const Architecture &Arch = (*I)->getArchitecture();
    RC_ASSERT(Arch.isExecutable((*I)->getEntry()));
    for (const Image::Segment &S : (*I)->getSegments())
      RC_ASSERT(Arch.contains(S.Address, S.Size) && S.Bytes.size() <= S.Size);
  }
}
