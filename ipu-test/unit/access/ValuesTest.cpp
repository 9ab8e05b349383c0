//===-- ValuesTest.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Numbers, the expressions that need no compiler, and the files that hold them.

#include "ipu/analysis/arrays/NumPyArchive.h"
#include "ipu/analysis/arrays/NumPyFile.h"
#include "ipu/analysis/values/NumberSummary.h"
#include "ipu/analysis/values/QuickExpression.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

using namespace ipu;

TEST(QuickExpression, LeavesTheRestToACompiler) {
  for (const char *Text :
       {"a", "*a->b[c.d][2] >= -1.5f", "!(a || $tile == 0x10)", "a + 1u << 2",
        "a < b < c", "-~a % 1e-3"})
    EXPECT_TRUE(QuickExpression::parse(Text)) << Text;
  for (const char *Text : {"",
                           "f()",
                           "a[",
                           "$m0",
                           "--a",
                           "a++ + 1",
                           "a += 1",
                           "a <<= 1",
                           "(T)-1",
                           "(T)*p",
                           "sizeof *p",
                           "&a",
                           "a ? 1 : 2",
                           "1lul",
                           "08",
                           "1.5L",
                           "9223372036854775808",
                           "(int)a",
                           "a = 1",
                           "ns::a",
                           "a."})
    EXPECT_FALSE(QuickExpression::parse(Text)) << Text;
  EXPECT_FALSE(QuickExpression::parse(std::string(100000, '(')));
  EXPECT_EQ(findNames("a.b + f(c->d, 1e3, true)"),
            (std::vector<std::string>{"a", "f", "c"}));
}

static Number toNumber(double Value) {
  return {{'f', 8}, llvm::bit_cast<uint64_t>(Value)};
}

static NumberSummary
summarize(const std::map<unsigned, std::vector<double>> &ByTile) {
  NumberSummarizer Summarizer;
  for (const auto &[Tile, Values] : ByTile)
    Summarizer.add(Tile, llvm::map_to_vector(Values, toNumber));
  return std::move(Summarizer).finish();
}

TEST(NumberSummary, BlamesOnlyWhatIsFarOut) {
  std::map<unsigned, std::vector<double>> Ramp;
  for (unsigned Tile = 0; Tile != 100; ++Tile)
    Ramp[Tile] = {double(Tile), 0};
  EXPECT_TRUE(summarize(Ramp).Outliers.empty());

  Ramp[7][1] = -1e4;
  Ramp[9][0] = NAN;
  Ramp[11][0] = INFINITY;
  NumberSummary Summary = summarize(Ramp);
  EXPECT_EQ(std::pair(Summary.Min, Summary.Max), std::pair(-1e4, 99.0));
  EXPECT_EQ(Summary.NaNTiles, TileSet(9));
  EXPECT_EQ(Summary.InfinityTiles, TileSet(11));
  ASSERT_EQ(Summary.Outliers.size(), 1u);
  EXPECT_EQ(Summary.Outliers[0].Tile, 7u);
  EXPECT_EQ(Summary.Outliers[0].Index, 1u);
}

// Every fourth number is large, which a sample at a fixed step could miss.
TEST(NumberSummary, SamplesRowsFairly) {
  std::map<unsigned, std::vector<double>> Rows;
  for (unsigned Tile = 0; Tile != 5; ++Tile)
    for (size_t Index = 0; Index != NumberSummarizer::MostSamples / 2; ++Index)
      Rows[Tile].push_back(Index % 4 == 1 ? 1000 : Index % 4);
  Rows[1][77] = 3999;
  Rows[3][78] = 4001;
  NumberSummary Summary = summarize(Rows);
  EXPECT_EQ(std::pair(Summary.Min, Summary.Max), std::pair(0.0, 4001.0));
  ASSERT_EQ(Summary.Outliers.size(), 1u);
  EXPECT_EQ(Summary.Outliers[0].Tile, 3u);
  EXPECT_EQ(Summary.Outliers[0].Index, 78u);
}

RC_GTEST_PROP(ByteStream, GivesItsPiecesInAnySizes,
              (const std::vector<uint8_t> &Data, uint8_t In, uint8_t Out)) {
  llvm::ArrayRef<uint8_t> Rest = Data;
  ByteStream Stream(Data.size(), [&] {
    llvm::ArrayRef<uint8_t> Piece = Rest.take_front(In % 16 + 1);
    Rest = Rest.drop_front(Piece.size());
    return Piece.vec();
  });
  ByteStream::Bytes Read;
  while (Stream.size())
    llvm::append_range(Read, cantFail(Stream.read(Out % 16 + 1)));
  RC_ASSERT(Read == Data);
}

static std::optional<ByteStream::Bytes> unpack(llvm::ArrayRef<char> Bytes) {
  FILE *File = tmpfile();
  fwrite(Bytes.data(), 1, Bytes.size(), File);
  rewind(File);
  auto Member = expectedToOptional(openNumPyArchive(File, "x", 1 << 20));
  return Member ? expectedToOptional(Member->read()) : std::nullopt;
}

RC_GTEST_PROP(NumPyArchive, DamageNeverChangesTheArray,
              (std::vector<uint8_t> Data, uint16_t Place, char Byte)) {
  Data.push_back(1);
  llvm::SmallVector<char> File;
  llvm::raw_svector_ostream OS(File);
  cantFail(writeNumPyArchive(ByteStream(Data), "x", OS));
  RC_ASSERT(unpack(File).value() == Data);
  File[Place * 7 % File.size()] = Byte;
  if (auto Bytes = unpack(File); Bytes && !Bytes->empty())
    RC_ASSERT(*Bytes == Data);
}

RC_GTEST_PROP(NumPyArray, DamageIsRefusedOrGivesAWholeArray,
              (uint8_t Place, char Byte)) {
  NumPyArray Sevens{{'f', 2}, {4, 3}, ByteStream(ByteStream::Bytes(24, 7))};
  ByteStream::Bytes File = cantFail(std::move(Sevens).encode().read());
  RC_ASSERT(cantFail(NumPyArray::decode(ByteStream(File))).Shape ==
            (std::vector<uint64_t>{4, 3}));
  File[Place % 80] = Byte;
  if (auto Array = expectedToOptional(NumPyArray::decode(ByteStream(File)))) {
    uint64_t Size = Array->Type.Size;
    for (uint64_t Extent : Array->Shape)
      Size *= Extent;
    RC_ASSERT(cantFail(Array->Data.read()).size() == Size);
  }
}
