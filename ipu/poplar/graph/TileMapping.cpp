//===-- TileMapping.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/graph/Errors.h"
#include "ipu/poplar/graph/Numbers.h"
#include <poputil/TileMapping.hpp>

using namespace poplar;
using namespace poplar::core;
using llvm::divideCeil;

Graph::TileToTensorMapping
poputil::calcLinearTileMapping(const Graph &G, std::vector<size_t> Shape,
                               unsigned Least, unsigned Grain) {
  if (Grain == 0)
    fail<poplibs_error>("a grain cannot have 0 elements");
  const size_t Count = std::accumulate(Shape.begin(), Shape.end(), size_t(1),
                                       std::multiplies<>());
  Graph::TileToTensorMapping Map(G.getTarget().getNumTiles());
  if (Count == 0)
    return Map;
  const size_t Grains = divideCeil(Count, Grain);
  const size_t MostParts = std::clamp<size_t>(
      Grains / std::max<size_t>(divideCeil(Least, Grain), 1), 1, Map.size());
  const size_t Parts = divideCeil(Grains, divideCeil(Grains, MostParts));
  for (size_t Tile = 0; Tile != Parts; ++Tile)
    Map[Tile] = {{Tile * Grains / Parts * Grain,
                  std::min((Tile + 1) * Grains / Parts * Grain, Count)}};
  return Map;
}

Graph::TileToTensorMapping poputil::calcLinearTileMapping(const Graph &G,
                                                          const Tensor &T) {
  constexpr unsigned LeastBytes = 128;
  return calcLinearTileMapping(G, T.shape(),
                               LeastBytes / getSize(T.elementType()),
                               G.getTarget().getVectorWidth(T.elementType()));
}

Tensor poputil::cloneToIpu(Graph &G, const Tensor &T, unsigned IPU,
                           const DebugContext &Context) {
  const unsigned PerIPU = G.getTarget().getTilesPerIPU();
  Tensor Twin = G.clone(T, Context);
  for (auto [Tile, Parts] : llvm::enumerate(G.getTileMapping(T)))
    for (const Interval &Part : Parts)
      G.setTileMapping(Twin.flatten().slice(Part), IPU * PerIPU + Tile % PerIPU,
                       Context.getSourceLocation());
  return Twin;
}

Tensor poputil::copyToIpu(Graph &G, const Tensor &T, program::Sequence &Steps,
                          unsigned IPU, const DebugContext &Context) {
  Tensor Twin = cloneToIpu(G, T, IPU, Context);
  Steps.add(program::Copy(T, Twin, false, Context));
  return Twin;
}
