//===-- TileSetTest.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/TileSet.h"
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <set>

using namespace ipu;

static std::string parse(llvm::StringRef Text) {
  llvm::Expected<TileSet> Tiles = TileSet::parse(Text, 1472);
  return Tiles ? Tiles->str() : toString(Tiles.takeError());
}

TEST(TileSet, PrintsTheShortestForm) {
  EXPECT_EQ(parse("7"), "7");
  EXPECT_EQ(parse("7, 0 - 3,2"), "0-3,7");
  EXPECT_EQ(parse("4-6,0-3,1471"), "0-6,1471");
  EXPECT_EQ(TileSet(7).describe(), "tile 7");
  EXPECT_EQ(TileSet::range(7, 9).describe(), "tiles 7-8");
  EXPECT_EQ(TileSet::range(7, 7).describe(), "no tiles");
}

TEST(TileSet, NamesWhatIsWrong) {
  for (const char *Text :
       {"", "1,", "-1", "1-", "0x1", "1-2-3", "one", "99999999999999999999999"})
    EXPECT_THAT(parse(Text), testing::HasSubstr("is not a set of tiles"));
  EXPECT_EQ(parse("3-1"), "the range '3-1' runs backwards");
  EXPECT_EQ(parse("0-1472"),
            "there is no tile 1472: this device has tiles 0-1471");
  EXPECT_THAT(parse("4294967296"), testing::StartsWith("there is no tile"));
}

using Model = std::set<unsigned>;

static Model pickModel() {
  return *rc::gen::resize(24, rc::gen::container<Model>(rc::gen::resize(
                                  100, rc::gen::inRange(0u, 40u))));
}

static TileSet fromModel(const Model &Tiles) {
  TileSet Set;
  for (unsigned Tile : Tiles)
    Set.insert(Tile);
  return Set;
}

RC_GTEST_PROP(TileSet, AgreesWithTheStandardSet, ()) {
  Model A = pickModel(), B = pickModel(), Both, Either = A, OnlyA;
  Either.insert(B.begin(), B.end());
  for (unsigned Tile : A)
    (B.count(Tile) ? Both : OnlyA).insert(Tile);

  auto Check = [](const TileSet &Set, const Model &Wanted) {
    RC_ASSERT(Model(Set.begin(), Set.end()) == Wanted);
    RC_ASSERT(Set.size() == Wanted.size());
    RC_ASSERT(Set.str() == fromModel(Wanted).str());
    for (unsigned Tile = 0; Tile != 41; ++Tile)
      RC_ASSERT(Set.contains(Tile) == (Wanted.count(Tile) != 0));
  };
  Check(fromModel(A) | fromModel(B), Either);
  Check(fromModel(A) & fromModel(B), Both);
  Check(fromModel(A) - fromModel(B), OnlyA);
}

RC_GTEST_PROP(TileSet, ReadsWhatItPrints, ()) {
  std::string Text = fromModel(pickModel()).str();
  RC_PRE(!Text.empty());
  RC_ASSERT(parse(Text) == Text);
}
