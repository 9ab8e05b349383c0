//===-- ViewTest.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Rig.h"
#include "Twins.h"
#include <poputil/TileMapping.hpp>
#include <poputil/VertexTemplates.hpp>

using namespace poplar;
using namespace poplar::test;
using testing::ElementsAre;

namespace {

struct ViewTest : GraphTest {
  ViewTest() : GraphTest(240) {}
};

// Each element has a tile of its own, so its tile says which it is.
TEST_F(ViewTest, AgreesWithNaiveIndexing) {
  Tensor Whole = G.addVariable(INT, {4, 6, 10});
  for (unsigned Cell = 0; Cell != 240; ++Cell)
    G.setTileMapping(Whole.flatten()[Cell], Cell);
  for (unsigned Seed = 0; Seed != 500; ++Seed) {
    Dice D(Seed);
    Twin T = D.view(D.view(Twin::of(Whole, 0), true), true);
    ASSERT_EQ(T.Real.shape(), T.Shape) << "seed " << Seed;
    std::vector<size_t> Cells(T.Cells.size());
    Graph::TileToTensorMapping Map = G.getTileMapping(T.Real);
    for (size_t Tile = 0; Tile != Map.size(); ++Tile)
      for (Interval Part : Map[Tile])
        std::fill(&Cells[Part.begin()], Cells.data() + Part.end(), Tile);
    ASSERT_EQ(Cells, T.Cells) << "seed " << Seed;
    ASSERT_EQ(T.Real.containsAliases(),
              std::set(Cells.begin(), Cells.end()).size() != Cells.size());
  }
}

TEST_F(ViewTest, CostsByRegionsAndNotByElements) {
  constexpr size_t Side = size_t(1) << 22;
  Tensor Huge = G.addVariable(FLOAT, {Side, Side});
  G.setTileMapping(Huge.slice(0, Side / 2), 1);
  G.setTileMapping(Huge.transpose().transpose().slice(Side / 2, Side), 2);
  EXPECT_THAT(G.getTileMapping(concat(Huge, Huge))[2],
              ElementsAre(Interval(Side * Side / 2, Side * Side),
                          Interval(Side * Side * 3 / 2, Side * Side * 2)));
  EXPECT_THAT(G.getTileMapping(Huge[0].slice(0, 1).broadcast(1u << 31, 0))[1],
              ElementsAre(Interval(0, 1u << 31)));
}

TEST_F(ViewTest, CanBeAppendedToWithoutLimit) {
  Tensor Whole = G.addVariable(INT, {20000}), Joined = Whole.slice(0, 0);
  for (size_t I = 0; I != 20000; ++I)
    Joined = append(Joined, Whole[I]);
  EXPECT_EQ(Joined, Whole);
}

TEST_F(ViewTest, ChangesRank) {
  Tensor T = G.addVariable(INT, {2, 3, 4});
  EXPECT_THAT(T.expand({0, 3, 1}).shape(), ElementsAre(1, 2, 1, 3, 4, 1));
  EXPECT_EQ(T.expand({1}).squeeze({1}), T);
  EXPECT_THAT(T.dimRoll(0, 2).shape(), ElementsAre(3, 4, 2));
  EXPECT_THAT(T.flatten(1, 3).shape(), ElementsAre(2, 12));
  EXPECT_EQ(T.index({1, 2, 3}), T.flatten()[23]);
}

TEST_F(ViewTest, MapsLinearlyAsPoplarDoes) {
  Graph::TileToTensorMapping Map =
      poputil::calcLinearTileMapping(G, G.addVariable(FLOAT, {100}));
  EXPECT_THAT(Map[0], ElementsAre(Interval(0, 32)));
  EXPECT_THAT(Map[1], ElementsAre(Interval(32, 66)));
  EXPECT_THAT(Map[2], ElementsAre(Interval(66, 100)));
  EXPECT_THAT(Map[3], ElementsAre());
}

TEST_F(ViewTest, VirtualGraphCountsItsOwnTiles) {
  Graph Part = G.createVirtualGraph(100, 110);
  Tensor T = Part.addVariable(INT, {1});
  Part.setTileMapping(T, 3);
  EXPECT_EQ(Part.getTarget().getNumTiles(), 10u);
  EXPECT_THAT(G.getTileMapping(T)[103], ElementsAre(Interval(0, 1)));
}

TEST(TemplateVertex, SpellsItsArguments) {
  EXPECT_EQ(poputil::templateVertex("k::Mix", UNSIGNED_INT, true, 8, "k::ADD"),
            "k::Mix<unsigned int,true,8,k::ADD>");
  EXPECT_EQ(poputil::templateVertex("Byte", uint8_t(65)), "Byte<65>");
  EXPECT_EQ(poputil::templateVertex("Plain"), "Plain");
}

} // namespace
