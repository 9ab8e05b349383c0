//===-- TileMapping.hpp -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPUTIL_TILEMAPPING_HPP
#define POPUTIL_TILEMAPPING_HPP

#include <poplar/Graph.hpp>
#include <poputil/exceptions.hpp>

namespace poputil {

/// Shares whole grains evenly among the first tiles, and gives each at least
/// \p Least elements where there are as many.
poplar::Graph::TileToTensorMapping
calcLinearTileMapping(const poplar::Graph &G, std::vector<std::size_t> Shape,
                      unsigned Least, unsigned Grain);
/// With grains of 8 bytes, and at least 128 bytes.
poplar::Graph::TileToTensorMapping
calcLinearTileMapping(const poplar::Graph &G, const poplar::Tensor &T);

inline void mapTensorLinearly(poplar::Graph &G, const poplar::Tensor &T,
                              unsigned Least, unsigned Grain) {
  G.setTileMapping(T, calcLinearTileMapping(G, T.shape(), Least, Grain));
}
inline void mapTensorLinearly(poplar::Graph &G, const poplar::Tensor &T) {
  G.setTileMapping(T, calcLinearTileMapping(G, T));
}

/// A clone that has the same tiles of another IPU, and a copy to such a clone.
poplar::Tensor cloneToIpu(poplar::Graph &G, const poplar::Tensor &T,
                          unsigned IPU,
                          const poplar::DebugContext &Context = {});
poplar::Tensor copyToIpu(poplar::Graph &G, const poplar::Tensor &T,
                         poplar::program::Sequence &Steps, unsigned IPU,
                         const poplar::DebugContext &Context = {});

} // namespace poputil

#endif // POPUTIL_TILEMAPPING_HPP
