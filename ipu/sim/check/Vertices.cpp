//===-- Vertices.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/check/Vertices.h"
#include "ipu/image/GraphMap.h"
#include "ipu/sim/check/ProgramMap.h"
#include "ipu/vertex/Records.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

using Piece = VertexMap::Piece;

/// A vertex can stray into another's area too.
static PlacedVertex reachEverywhere(PlacedVertex Placed) {
  Placed.Areas = {{0, UINT32_MAX}};
  return Placed;
}

Vertex::Vertex(PlacedVertex Placed, uint32_t Entry)
    : Entry(Entry), Map(reachEverywhere(std::move(Placed))) {
  for (const Piece &P : pieces())
    Reach.push_back(std::max(P.End, Reach.empty() ? 0 : Reach.back()));
}

static void keepBetter(const Piece *&Best, const Piece &New, Span Bytes,
                       bool IsStore) {
  // A load prefers what can be written, since that can race.
  auto Rank = [&](const Piece &P) {
    return std::tuple(getBytes(P).overlaps(Bytes), IsStore && !P.IsInput,
                      getBytes(P).contains(Bytes), !P.IsInput, P.End);
  };
  if (!Best || Rank(*Best) < Rank(New))
    Best = &New;
}

const Piece *Vertex::find(Span Bytes, bool IsStore) const {
  ArrayRef<Piece> All = pieces();
  size_t Count = partition_point(
                     All, [&](const Piece &P) { return P.Begin < Bytes.End; }) -
                 All.begin();
  const Piece *Best = nullptr;
  while (Count-- && Reach[Count] > Bytes.Begin)
    if (getBytes(All[Count]).overlaps(Bytes))
      keepBetter(Best, All[Count], Bytes, IsStore);
  return Best;
}

const Piece *Vertex::findRow(uint32_t Begin, Span Bytes, bool IsStore) const {
  const Piece *Best = nullptr;
  for (const Piece *P = partition_point(
           pieces(), [&](const Piece &P) { return P.Begin < Begin; });
       P != pieces().end() && P->Begin == Begin; ++P)
    if (P->Field)
      keepBetter(Best, *P, Bytes, IsStore);
  return Best;
}

uint32_t Vertex::findRowOfRecord(uint32_t Address) const {
  const PlacedVertex &Self = Map.getVertex();
  for (auto [Field, Placed] : zip(Self.Class.Fields, Self.Fields)) {
    if (Field.Shape == FieldShape::Value)
      continue;
    if (!Field.hasTable()) {
      if (Address == Self.State + Field.Offset)
        return Placed.Rows[0].Address;
      continue;
    }
    uint32_t Offset = Address - Placed.Table, Size = getRowSize(Field);
    if (Offset < Placed.Rows.size() * Size && Offset % Size == 0)
      return Placed.Rows[Offset / Size].Address;
  }
  return 0;
}

std::string Vertex::name(uint32_t Address) const {
  const Piece &P = *find({Address, Address + 1}, /*IsStore=*/false);
  std::string Name = P.Field ? "" : Map.nameBytes(Address, Address + 1);
  if (!Name.empty())
    return Name;
  // Fields may overlap, and an access does not say which it was meant for.
  Name = P.nameElement(Address);
  for (const Piece &Other : pieces())
    if (Other.Field && Other.Field != P.Field &&
        getBytes(Other).contains(Address))
      Name += " (also " + Other.nameElement(Address) + ")";
  return Name;
}

/// The part of \p Bytes that a tile can have. A description may be damaged.
static Span clip(Span Bytes) {
  return {std::clamp(Bytes.Begin, LowestAddress, HighestAddress),
          std::clamp(std::max(Bytes.Begin, Bytes.End), LowestAddress,
                     HighestAddress)};
}

TileVertices::TileVertices(std::vector<PlacedVertex> All, const GraphMap *Graph,
                           unsigned Tile, const ProgramMap &Program)
    : Graph(Graph), Tile(Tile) {
  std::vector<Span> Used;
  if (Graph) {
    Extent Data = Graph->getData(Tile);
    Used.push_back(clip({Data.Address, Data.Address + Data.Count}));
  }
  for (PlacedVertex &Placed : All) {
    for (const Extent &Area : Placed.Areas)
      Used.push_back(clip({Area.Address, Area.Address + Area.Count}));
    uint32_t State = Placed.State, Entry = Program.findEntry(Placed.Class);
    auto Added =
        ByState.emplace(std::piecewise_construct, std::tuple(State),
                        std::forward_as_tuple(std::move(Placed), Entry));
    for (const Piece &P : Added->second.pieces())
      Used.push_back(clip(getBytes(P)));
  }
  Areas = SpanList(std::move(Used), /*JoinsNeighbours=*/true);
}

const Vertex *TileVertices::find(uint32_t State, uint32_t PC) const {
  const Vertex *Found = nullptr;
  for (const Vertex &V :
       make_second_range(make_range(ByState.equal_range(State))))
    if (!Found || V.Entry == PC)
      Found = &V;
  return Found;
}

std::string TileVertices::describe(const Vertex &V) const {
  std::string Text = V.getClass().Name;
  if (!Graph)
    return Text;
  for (const GraphMap::Vertex &Known : Graph->getVertices(Tile)) {
    if (Known.Placed.State != V.getState())
      continue;
    if (!Known.Source.empty())
      Text += " (" + Known.Source + ")";
    if (const std::string &Set = Graph->sets()[Known.Set].Name; !Set.empty())
      Text += " of compute set `" + Set + "`";
    std::string Edges = Graph->describeEdges(Known);
    return Edges.empty() ? Text : Text + ", with " + Edges;
  }
  return Text;
}

void TileVertices::clearUnwritten(ShadowBits &Written) const {
  // One vertex's Output may be what the loader gives to another.
  ShadowBits Loaded = Written;
  for (bool IsGiven : {false, true})
    for (const Vertex &V : make_second_range(ByState))
      for (const Piece &P : V.pieces())
        if (Span Row = clip(getBytes(P));
            P.IsGiven == IsGiven && !Row.empty() && Loaded.test(Row.Begin))
          Written.assign(alignDown(Row.Begin, 4), Row.End, IsGiven);
}
