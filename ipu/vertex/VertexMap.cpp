//===-- VertexMap.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/vertex/VertexMap.h"
#include "ipu/vertex/Descriptions.h"
#include "ipu/vertex/Records.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

using namespace ipu;
using namespace llvm;

std::unique_ptr<const VertexMap> VertexMap::read(MemoryBufferRef File) {
  auto Found = expectedToOptional(readPlacedVertices(File));
  if (!Found || Found->size() != 1)
    return nullptr;
  return std::make_unique<VertexMap>(std::move(Found->front()));
}

VertexMap::VertexMap(PlacedVertex Given) : Vertex(std::move(Given)) {
  Pieces.push_back(
      {Vertex.State, Vertex.State + Vertex.Class.Size, "the vertex's state"});
  for (auto [Field, Placed] : zip(Vertex.Class.Fields, Vertex.Fields)) {
    if (Field.Shape == FieldShape::Value)
      continue;
    bool IsInput = Field.Direction == FieldDirection::Input;
    for (auto [Index, Row] : enumerate(Placed.Rows))
      Pieces.push_back(
          {Row.Address, Row.Address + Row.Count * getSize(Field.Element),
           Field.hasTable() ? formatv("{0}[{1}]", Field.Name, Index).str()
                            : Field.Name,
           &Field, IsInput, Placed.IsGiven});
    if (Field.hasTable())
      Pieces.push_back(
          {Placed.Table,
           uint32_t(Placed.Table + Placed.Rows.size() * getRowSize(Field)),
           "the table of " + Field.Name});
    if (Field.MetadataOffset)
      Pieces.push_back({Placed.Metadata, Placed.Metadata + 1,
                        "the metadata of " + Field.Name, nullptr, IsInput});
  }
  sort(Pieces,
       [](const Piece &A, const Piece &B) { return A.Begin < B.Begin; });
}

std::string VertexMap::Piece::nameElement(uint32_t Address) const {
  int32_t Offset = Address - Begin;
  if (!Field)
    return Offset ? formatv("{0}+{1}", Name, Offset).str() : Name;
  if (isScalar())
    return Name;
  return formatv("{0}[{1}]", Name, Offset >> Log2_32(getSize(Field->Element)));
}

const VertexMap::Piece *VertexMap::findNearest(uint32_t Address) const {
  if (none_of(Vertex.Areas, [&](const Extent &Area) {
        return Address - Area.Address < Area.Count;
      }))
    return nullptr;
  auto After = partition_point(
      Pieces, [&](const Piece &P) { return P.Begin <= Address; });
  if (After == Pieces.begin())
    return &*After;
  const Piece &Before = After[-1];
  // Loops run off the end more often, and further, than off the start.
  constexpr uint32_t Bias = 3;
  bool IsUnderrun = After != Pieces.end() && Address >= Before.End &&
                    Bias * (After->Begin - Address) < Address - Before.End;
  return IsUnderrun ? &*After : &Before;
}

std::string VertexMap::describe(uint32_t Address) const {
  const Piece *P = findNearest(Address);
  if (!P)
    return "";
  if (Address < P->Begin)
    return formatv("{0} bytes before {1}", P->Begin - Address, P->Name);
  if (Address == P->End)
    return "just past the end of " + P->Name;
  if (Address > P->End)
    return formatv("{0} bytes past the end of {1}", Address - P->End, P->Name);
  return nameBytes(Address, Address + 1);
}

std::string VertexMap::nameBytes(uint32_t Begin, uint32_t End) const {
  for (const VertexField &Field : Vertex.Class.Fields)
    if (uint32_t At = Vertex.State + Field.Offset;
        At <= Begin && End <= At + Field.getRecordSize())
      return Field.Shape == FieldShape::Value ? Field.Name
                                              : "the record of " + Field.Name;
  const Piece *P = findNearest(Begin);
  if (!P || Begin < P->Begin || End > P->End)
    return "";
  std::string First = P->nameElement(Begin);
  return !P->Field || First == P->nameElement(End - 1) ? First : P->Name;
}
