//===-- Plan.cpp ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/lower/Plan.h"
#include "ipu/poplar/graph/Numbers.h"
#include "llvm/ADT/BitVector.h"

using namespace poplar;
using namespace poplar::core;

Plan::Plan(const Model &Graph)
    : Graph(Graph), Tiles(Graph.Shape.getNumTiles()),
      Storage(Graph.Variables.size()) {
  llvm::BitVector IsUsed(Tiles.size());
  for (const auto &V : Graph.Variables)
    V->Tiles.visit(
        0, V->Count, [&](uint64_t Begin, uint64_t End, unsigned Tile) {
          if (Tile != None)
            IsUsed.set(Tile);
          else if (End - Begin == V->Count)
            fail<invalid_tile_mapping>("{0} is mapped to no tile: use "
                                       "setTileMapping",
                                       V->describe());
          else
            fail<invalid_tile_mapping>(
                "elements {0} to {1} of {2} are mapped to "
                "no tile: use setTileMapping",
                V->describeIndex(Begin), V->describeIndex(End - 1),
                V->describe());
        });
  for (const Vertex &V : Graph.Vertices) {
    if (V.Tile == None)
      fail<invalid_tile_mapping>("{0} is mapped to no tile: use setTileMapping",
                                 Graph.describe(V));
    IsUsed.set(V.Tile);
  }
  if (IsUsed.none())
    IsUsed.set(0);
  llvm::append_range(Used, IsUsed.set_bits());
}

Word Plan::addBuffer(unsigned Tile, Buffer New) {
  TilePlan &Own = Tiles[Tile];
  Own.ElementBytes += New.Kind == Buffer::Elements ? New.Size : 0;
  Own.Buffers.push_back(std::move(New));
  // At once, since planning the moves of so much would take long.
  if (std::max(Own.ElementBytes, Own.Buffers.back().Size) >
      getArch().memorySize())
    failOverflow(Tile, 0);
  return {0, unsigned(Own.Buffers.size() - 1)};
}

Piece Plan::addTemporary(unsigned Tile, uint64_t Size) {
  unsigned Work = WorkNames.size() - 1;
  return {Tile, addBuffer(Tile, {Buffer::Temporary, Size, Work}), Size};
}

void Plan::store(const Variable &V) {
  std::vector<Segment> &Segments = Storage[V.Id.Index];
  std::map<unsigned, uint64_t> Sizes;
  V.Tiles.visit(0, V.Count, [&](uint64_t Begin, uint64_t End, unsigned Tile) {
    Segments.push_back({Begin, End, Tile, uint32_t(Sizes[Tile])});
    Sizes[Tile] += (End - Begin) * getSize(V.Element);
  });
  for (auto [Tile, Size] : Sizes)
    addBuffer(Tile, {Buffer::Elements, Size, V.Id.Index});
  for (Segment &S : Segments) {
    S.At.Buffer = Tiles[S.Tile].Buffers.size() - 1;
    Tiles[S.Tile].Segments.emplace_back(&V, S);
  }
}

std::vector<Piece> Plan::locate(llvm::ArrayRef<Region> Regions) {
  std::vector<Piece> Pieces;
  for (const Region &R : Regions) {
    const std::vector<Segment> &Segments = Storage[R.Of->Id.Index];
    if (Segments.empty())
      store(*R.Of);
    const uint32_t Size = getSize(R.Of->Element);
    auto S = llvm::partition_point(
        Segments, [&](const Segment &S) { return S.End <= R.Begin; });
    for (uint64_t At = R.Begin; At < R.end(); At = S++->End) {
      Piece Next{S->Tile, S->At + (At - S->Begin) * Size,
                 (R.Repeats ? R.Count : std::min(R.end(), S->End) - At) * Size,
                 R.Repeats};
      Piece *Last = Pieces.empty() ? nullptr : &Pieces.back();
      if (Last && !Last->Repeats && !Next.Repeats && Last->Tile == Next.Tile &&
          Last->At + Last->Size == Next.At)
        Last->Size += Next.Size;
      else
        Pieces.push_back(Next);
    }
  }
  return Pieces;
}

void Plan::failOverflow(unsigned Tile, uint64_t ImageBytes) const {
  constexpr size_t MostListed = 10;
  std::vector<std::pair<uint64_t, std::string>> Items;
  std::map<unsigned, uint64_t> Temporaries;
  uint64_t Tables = 0;
  for (const Buffer &B : Tiles[Tile].Buffers) {
    if (B.Kind == Buffer::Elements)
      Items.emplace_back(B.Size, Graph.Variables[B.Owner]->describe());
    else
      (B.Kind == Buffer::Table ? Tables : Temporaries[B.Owner]) += B.Size;
  }
  auto Most = llvm::max_element(Temporaries, llvm::less_second());
  if (Most != Temporaries.end())
    Items.emplace_back(Most->second, "copies for " + WorkNames[Most->first]);
  Items.emplace_back(Tables, "the states of vertices, and other tables");
  Items.emplace_back(ImageBytes, "code, the codelets' globals, and stacks");
  llvm::erase_if(Items, [](const auto &Item) { return Item.first == 0; });
  llvm::stable_sort(Items, [](auto &A, auto &B) { return A.first > B.first; });

  uint64_t Total = 0, Unlisted = 0;
  std::string List;
  for (auto [Index, Item] : llvm::enumerate(Items)) {
    Total += Item.first;
    if (Index < MostListed)
      List += llvm::formatv("\n{0,14:N}  {1}", Item.first, Item.second);
    else
      Unlisted += Item.first;
  }
  if (Unlisted)
    List += llvm::formatv("\n{0,14:N}  {1} smaller things", Unlisted,
                          Items.size() - MostListed);
  fail<graph_memory_allocation_error>(
      "out of memory on tile {0}, which has {1:N} bytes and needs {2:N}{3}:{4}",
      Tile, getArch().memorySize(), Total,
      Total > getArch().memorySize()
          ? ""
          : ", but not where its vertices' alignment, interleaving and "
            "constraints want them",
      List);
}

void Plan::beginWork(std::string Name) { WorkNames.push_back(std::move(Name)); }

void Plan::addStep(GraphOperation Op, uint32_t Value) {
  bool HasSlot = Op == GRAPH_ACT || Op == GRAPH_EXCHANGE;
  Steps.push_back({Op, 0, HasSlot ? Slots++ : 0, Value});
}

void Plan::beginWithBarrier() {
  if (llvm::none_of(Steps,
                    [](GraphStep S) { return S.operation == GRAPH_EXCHANGE; }))
    Steps.insert(Steps.begin(), {GRAPH_BARRIER, 0, 0, 0});
}

void Plan::act(unsigned Tile, llvm::ArrayRef<Word> Action) {
  if (Steps.empty() || Steps.back().operation != GRAPH_ACT)
    addStep(GRAPH_ACT);
  TilePlan &Own = Tiles[Tile];
  if (Own.Slots.empty() || Own.Slots.back().Index != Slots - 1)
    Own.Slots.push_back({Slots - 1, /*IsCode=*/false, Own.Actions.size()});
  else
    Own.Actions.pop_back();
  llvm::append_range(Own.Actions, Action);
  Own.Actions.push_back(ACTION_END);
}

std::vector<ExchangeInstruction> &Plan::beginCode(unsigned Tile) {
  TilePlan &Own = Tiles[Tile];
  Own.Slots.push_back({Slots - 1, /*IsCode=*/true, Own.Code.size()});
  return Own.Code;
}
