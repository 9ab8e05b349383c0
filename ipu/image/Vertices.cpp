//===-- Vertices.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/image/Vertices.h"
#include "ipu/image/GraphMap.h"
#include "ipu/image/Image.h"
#include "ipu/vertex/Descriptions.h"

using namespace ipu;
using namespace llvm;

std::vector<PlacedVertex> ipu::findVertices(const Image &Program,
                                            unsigned Tile) {
  if (const GraphMap *Graph = Program.getGraph()) {
    std::vector<PlacedVertex> All;
    for (GraphMap::Vertex &V : Graph->getVertices(Tile))
      All.push_back(std::move(V.Placed));
    return All;
  }
  return expectedToOptional(readPlacedVertices(Program.getFile()))
      .value_or(std::vector<PlacedVertex>());
}
