//===-- Vertices.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fuzz.h"
#include "ipu/poplar/lower/Placement.h"
#include "ipu/vertex/Descriptions.h"
#include "ipu/vertex/VertexMap.h"

using namespace ipu;
using namespace llvm;

static void nameSomeBytes(const PlacedVertex &Vertex) {
  VertexMap Map(Vertex);
  for (const VertexMap::Piece &P : Map.pieces())
    for (uint32_t Address : {P.Begin - 1, P.Begin, P.End})
      Map.describe(Address);
}

void fuzz::fuzzVertex(StringRef Input) {
  if (auto Vertices = attempt(parsePlacedVertices(Input)))
    for_each(*Vertices, nameSomeBytes);
  auto Classes = attempt(parseVertexClasses(Input));
  if (!Classes)
    return;
  for (const VertexClass &Class : *Classes) {
    std::vector<FieldContents> Contents(Class.Fields.size());
    for (const Architecture &Arch : Architecture::all())
      if (auto Placed = attempt(placeVertex(
              Class, Contents, Arch, {Arch.MemoryBase, Arch.MemoryEnd, 0})))
        nameSomeBytes(Placed->Vertex);
  }
}
