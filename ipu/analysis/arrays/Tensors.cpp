//===-- Tensors.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/arrays/Tensors.h"
#include "ipu/image/Image.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Printable.h"
#include "ipu/vertex/ElementTypes.h"

using namespace ipu;
using namespace llvm;

GraphTensors::GraphTensors(Device &Dev, std::shared_ptr<const Image> Given,
                           unsigned FirstTile)
    : Dev(&Dev), Program(std::move(Given)), Graph(Program->getGraph()),
      Pieces(Graph->variables().size()) {
  for (unsigned Tile = 0; Tile != Graph->getTilesPerReplica(); ++Tile)
    for (const GraphMap::Storage &S : Graph->getStorage(Tile))
      Pieces[S.Variable].push_back(
          {FirstTile + Tile, S.Address,
           uint32_t((S.End - S.Begin) *
                    getSize(Graph->variables()[S.Variable].Element)),
           S.Begin});
  for (std::vector<Piece> &Own : Pieces)
    sort(Own, [](const Piece &A, const Piece &B) { return A.Index < B.Index; });
}

Expected<GraphTensors> GraphTensors::open(Device &Dev, unsigned Tile) {
  std::shared_ptr<const Image> Program = Dev.program(Tile);
  const GraphMap *Graph = Program ? Program->getGraph() : nullptr;
  if (!Graph)
    return makeError("tile {0} runs no Poplar graph, and so has no tensors",
                     Tile);
  return GraphTensors(Dev, Program, Tile - Tile % Graph->getTilesPerReplica());
}

TileSet GraphTensors::getTiles(unsigned Variable) const {
  TileSet Tiles;
  for (const Piece &P : Pieces[Variable])
    Tiles.insert(P.Tile);
  return Tiles;
}

std::vector<unsigned> GraphTensors::takeName(StringRef &Text) const {
  // A name may have brackets of its own.
  for (StringRef Name = Text = Text.trim();;
       Name = Name.rsplit('[').first.rtrim()) {
    std::vector<unsigned> Found;
    for (auto [Index, V] : enumerate(Graph->variables()))
      if (!Name.empty() && (Name == V.Name || Name == "#" + utostr(Index)))
        Found.push_back(Index);
    if (!Found.empty())
      Text = Text.drop_front(Name.size());
    if (!Found.empty() || !Name.ends_with("]") || !Name.contains('['))
      return Found;
  }
}

bool GraphTensors::isNamed(StringRef Text) const {
  return !takeName(Text).empty();
}

/// Narrows the next dimension of \p Part, which has \p Size, by a subscript
/// such as `3`, `2:6` or `:4`. \p Stride is the count of elements for each
/// index.
static Error applySubscript(StringRef Text, uint64_t Size, uint64_t Stride,
                            TensorPart &Part) {
  const bool IsRange = Text.contains(':');
  auto [Low, High] = Text.split(':');
  uint64_t Begin = 0, End = Size;
  auto Read = [&](StringRef Digits, uint64_t &Number) {
    return (IsRange && Digits.trim().empty()) ||
           to_integer(Digits.trim(), Number, 10);
  };
  if (!Read(Low, Begin) || (IsRange && !Read(High, End)))
    return makeError("'{0}' is no index, and no range such as 2:6",
                     printable(Text));
  if (!IsRange)
    End = Begin + 1;
  if (Begin >= End || End > Size)
    return makeError("'{0}' is outside a dimension of size {1}",
                     printable(Text), Size);
  if (IsRange)
    Part.Shape.push_back(End - Begin);
  if (End - Begin == Size)
    return Error::success();

  std::vector<uint64_t> Runs;
  for (uint64_t Run : Part.Runs)
    for (uint64_t Row = 0; Row != Part.RunLength; Row += Size * Stride)
      Runs.push_back(Run + Row + Begin * Stride);
  Part.Runs = std::move(Runs);
  Part.RunLength = (End - Begin) * Stride;
  return Error::success();
}

static Expected<TensorPart> makePart(unsigned Index,
                                     const GraphMap::Variable &V,
                                     ArrayRef<StringRef> Subscripts) {
  if (Subscripts.size() > V.Shape.size())
    return makeError("it has too many subscripts");
  TensorPart Part{Index, V.Count, {0}, {}};
  uint64_t Stride = V.Count;
  for (auto [Subscript, Size] : zip_first(Subscripts, V.Shape)) {
    Stride = Size ? Stride / Size : 0;
    if (Error E = applySubscript(Subscript, Size, Stride, Part))
      return E;
  }
  append_range(Part.Shape, drop_begin(V.Shape, Subscripts.size()));
  return Part;
}

static Error makeUnusedError(const GraphMap &Graph, unsigned Variable) {
  return makeError("no program uses {0}, so no tile holds it",
                   Graph.nameVariable(Variable));
}

Expected<TensorPart> GraphTensors::find(StringRef Text) const {
  constexpr size_t MostListed = 8;
  StringRef Rest = Text;
  std::vector<unsigned> Found = takeName(Rest);
  if (Found.empty())
    return makeError("there is no tensor '{0}': see 'ipu tensor list'",
                     printable(Text));
  const GraphMap::Variable &V = Graph->variables()[Found.front()];
  if (Found.size() > 1)
    return makeError(
        "{0} tensors are called '{1}': name one by its number, such as {2}",
        Found.size(), V.Name,
        join(map_range(ArrayRef(Found).take_front(MostListed),
                       [](unsigned Index) { return "#" + utostr(Index); }),
             ", "));

  SmallVector<StringRef> Subscripts;
  for (Rest = Rest.ltrim(); Rest.consume_front("["); Rest = Rest.ltrim()) {
    Rest.split(']').first.split(Subscripts, ',');
    Rest = Rest.split(']').second;
  }
  if (!Rest.empty())
    return makeError("'{0}' is no part of a tensor", printable(Text));
  // A part is never larger than what the tiles hold.
  if (V.Count && Pieces[Found.front()].empty())
    return makeUnusedError(*Graph, Found.front());
  Expected<TensorPart> Part = makePart(Found.front(), V, Subscripts);
  if (!Part)
    return makeError("'{0}' is no part of {1}, whose shape is {2}: {3}",
                     printable(Text), Graph->nameVariable(Found.front()),
                     describeShape(V.Shape), toString(Part.takeError()));
  return Part;
}

Expected<std::vector<GraphTensors::Piece>>
GraphTensors::locate(const TensorPart &Part) const {
  const uint32_t Size = getSize(Graph->variables()[Part.Variable].Element);
  std::vector<Piece> Found;
  ArrayRef<Piece> Rest = Pieces[Part.Variable];
  for (uint64_t Next : Part.Runs) {
    for (const uint64_t End = Next + Part.RunLength; Next != End;) {
      Rest = Rest.drop_while(
          [&](const Piece &P) { return P.Index + P.Size / Size <= Next; });
      if (Rest.empty() || Rest.front().Index > Next)
        return makeUnusedError(*Graph, Part.Variable);
      const Piece &P = Rest.front();
      uint64_t Stop = std::min(End, P.Index + P.Size / Size);
      Found.push_back({P.Tile, uint32_t(P.Address + (Next - P.Index) * Size),
                       uint32_t((Stop - Next) * Size), Next});
      Next = Stop;
    }
  }
  return Found;
}

Expected<NumPyArray> GraphTensors::read(const TensorPart &Part) const {
  Expected<std::vector<Piece>> Found = locate(Part);
  if (!Found)
    return Found.takeError();
  NumberType Type = getNumberType(Graph->variables()[Part.Variable].Element);
  auto ReadNext = [Dev = Dev, All = std::move(*Found),
                   Next = size_t(0)]() mutable -> Expected<ByteStream::Bytes> {
    if (Next == All.size())
      return ByteStream::Bytes();
    const Piece &P = All[Next++];
    return Dev->readMemory(P.Tile, P.Address, P.Size);
  };
  return NumPyArray{Type, Part.Shape,
                    ByteStream(Part.size() * Type.Size, std::move(ReadNext))};
}
