//===-- VertexTest.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/lower/Constraints.h"
#include "ipu/poplar/lower/Placement.h"
#include "ipu/vertex/Descriptions.h"
#include "ipu/vertex/FieldData.h"
#include "ipu/vertex/VertexMap.h"
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <set>

using namespace ipu;
using namespace llvm;
using testing::ElementsAre;
using testing::HasSubstr;

static std::vector<uint8_t> encode(RecordLayout Layout, ArchKind Kind,
                                   Record R) {
  std::vector<uint8_t> Bytes(getSize(Layout));
  cantFail(encodeRecord(Layout, Architecture::get(Kind), R, Bytes));
  return Bytes;
}

TEST(Records, HaveTheBitsThatKernelsRead) {
  EXPECT_THAT(encode(RecordLayout::Span, ArchKind::IPU2, {0x4c008, 0x102}),
              ElementsAre(0x08, 0xc0, 0x04, 0, 2, 1, 0, 0));
  EXPECT_THAT(encode(RecordLayout::ShortSpan, ArchKind::IPU2, {0xe7ff8, 0x7ab}),
              ElementsAre(0xf8, 0x7f, 0xbe, 0x7a));
  EXPECT_THAT(encode(RecordLayout::ScaledPtr32, ArchKind::IPU1, {0x40404, 0}),
              ElementsAre(1, 1));
  EXPECT_THAT(encode(RecordLayout::ScaledPtr64, ArchKind::IPU1, {0x40008, 0}),
              ElementsAre(1, 0x80));
  EXPECT_THAT(encode(RecordLayout::ScaledPtr128, ArchKind::IPU2, {0xe7ff0, 0}),
              ElementsAre(0xff, 0xe7));
  EXPECT_THAT(
      encode(RecordLayout::DeltaN, ArchKind::IPU1, {0x40008, 0x123, 0x54321}),
      ElementsAre(0x21, 0x43, 0x35, 0x12, 2, 0));
  EXPECT_THAT(encode(RecordLayout::DeltaNElements, ArchKind::IPU21,
                     {0x4c008, 0x1234, 0x54320}),
              ElementsAre(0x20, 0x43, 0x05, 0x12, 0x08, 0xc0, 0x04, 0x34));
}

static unsigned pick(unsigned Limit) {
  return *rc::gen::resize(100, rc::gen::inRange(0u, Limit));
}

static void addField(VertexClass &Class, std::vector<FieldContents> &Contents) {
  VertexField &F = Class.Fields.emplace_back();
  F.Name = "f" + std::to_string(Contents.size());
  F.Offset = 8 * Contents.size();
  F.Shape = FieldShape(1 + pick(5));
  F.Element = ElementType(pick(12));
  F.Layout = RecordLayout(F.Shape == FieldShape::List ? 6 + pick(2) : pick(6));
  F.RowLayout = RecordLayout(pick(6));
  F.Alignment = 1 << pick(7);
  F.Interleaved = pick(3) == 0;
  Class.Size = F.Offset + 8;

  FieldContents &Given = Contents.emplace_back();
  Given.Counts.resize(F.hasTable() ? pick(5) : 1);
  Given.Data.emplace();
  for (uint32_t &Count : Given.Counts) {
    Count = F.getRank() == 0 || F.Shape == FieldShape::Scalars ? 1 : pick(90);
    for (unsigned N = 0; N != Count * getSize(F.Element); ++N)
      Given.Data->push_back(N * 7 + Count);
  }
}

RC_GTEST_PROP(Placement, MeetsEveryDemandAndReadsBack, ()) {
  // It has every layout.
  const Architecture &Arch = Architecture::get(ArchKind::IPU1);
  VertexClass Class;
  std::vector<FieldContents> Contents;
  for (unsigned N = 2 + pick(4); N; --N)
    addField(Class, Contents);
  Class.Constraints = {"elem(**f0) != elem(**f1)"};
  Room Free = {Arch.MemoryBase + 16 * pick(9000), Arch.MemoryEnd, 4096};
  Placement P = cantFail(placeVertex(Class, Contents, Arch, Free));

  std::vector<uint8_t> Memory(Arch.MemoryEnd);
  copy(P.Low, &Memory[Free.Begin]);
  copy(P.High, &Memory[Free.End - P.High.size()]);
  auto Read = [&](uint32_t At,
                  uint32_t Size) -> Expected<std::vector<uint8_t>> {
    return ArrayRef(Memory).slice(At, Size).vec();
  };
  std::set<unsigned> Banks[2];
  for (auto [Index, Field] : enumerate(Class.Fields)) {
    FieldData Whole = cantFail(FieldData::read(Field, Arch, P.Vertex, Read));
    std::vector<uint8_t> Found;
    for (uint32_t N = 0; N != (Whole.isTable() ? *Whole.getCount() : 1); ++N) {
      FieldData Row =
          Whole.isTable() ? cantFail(Whole.getItem(N, Read)) : Whole;
      uint32_t At = Row.getAddress(), Count = Row.getCount().value_or(1);
      RC_ASSERT(Count == Contents[Index].Counts[N]);
      RC_ASSERT(At % Field.Alignment == 0u);
      RC_ASSERT(!Field.Interleaved || At >= Arch.InterleavedBase);
      uint32_t Size = Count * getSize(Field.Element);
      append_range(Found, cantFail(Read(At, Size)));
      for (uint32_t Byte = 0; Index < 2 && Byte != Size; ++Byte)
        Banks[Index].insert(Arch.bankOf(At + Byte));
    }
    RC_ASSERT(Found == *Contents[Index].Data);
  }
  for (unsigned Bank : Banks[0])
    RC_ASSERT(Banks[1].count(Bank) == 0u);
}

TEST(Constraints, SayWhatIsWrong) {
  VertexClass Class;
  std::vector<std::pair<const char *, const char *>> Cases = {
      {"elem(*a) == elem(*b)", "has neither the form"},
      {"elem(*a) != region(*b)", "has neither the form"},
      {"elem( *a ) != elem( *b )", "names 'a', which is no edge"}};
  for (auto [Text, Problem] : Cases)
    EXPECT_THAT(toString(Constraint::parse(Text, Class).takeError()),
                HasSubstr(Problem));
}

TEST(Descriptions, RefuseWhatNoCompilerWrites) {
  auto Problem = [](StringRef Text) {
    return toString(parseVertexClasses(Text).takeError());
  };
  EXPECT_THAT(Problem(R"({"version":2})"), HasSubstr("a later release"));
  EXPECT_THAT(Problem(R"({"version":1})"), HasSubstr("description.name"));
  EXPECT_THAT(Problem(std::string(1 << 20, '[')), HasSubstr("too deeply"));
}

TEST(VertexMap, NamesElementsAndStrays) {
  PlacedVertex V{
      {}, 0x100, {{{{0x200, 2}, {0x300, 4}}, 0x180}}, {{0x100, 0x300}}};
  V.Class.Size = 4;
  VertexField &Field = V.Class.Fields.emplace_back();
  Field.Name = "rows";
  Field.Shape = FieldShape::Vectors;
  VertexMap Map(V);
  EXPECT_EQ(Map.describe(0x304), "rows[1][1]");
  EXPECT_EQ(Map.describe(0x210), "8 bytes past the end of rows[0]");
  EXPECT_EQ(Map.describe(0x2fc), "4 bytes before rows[1]");
  EXPECT_EQ(Map.describe(0x184), "the table of rows+4");
  EXPECT_EQ(Map.describe(0x400), "");
  EXPECT_EQ(Map.nameBytes(0x300, 0x308), "rows[1]");
}
