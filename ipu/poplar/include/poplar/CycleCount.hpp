//===-- CycleCount.hpp ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_CYCLECOUNT_HPP
#define POPLAR_CYCLECOUNT_HPP

#include <poplar/Graph.hpp>

namespace poplar {

/// Puts barriers and readings of \p Tile's clock round \p Steps. The result has
/// the cycles between them in two UNSIGNED_INT, with the low word first.
Tensor cycleCount(Graph &G, program::Sequence &Steps, unsigned Tile,
                  SyncType Kind, const DebugContext &Context = {});
inline Tensor cycleCount(Graph &G, program::Sequence &Steps, unsigned Tile,
                         const DebugContext &Context = {}) {
  return cycleCount(G, Steps, Tile, SyncType::INTERNAL, Context);
}

/// Appends a barrier and one reading.
Tensor cycleStamp(Graph &G, program::Sequence &Steps, unsigned Tile,
                  SyncType Kind = SyncType::INTERNAL,
                  const DebugContext &Context = {});
std::vector<Tensor> cycleStamp(Graph &G, program::Sequence &Steps,
                               const std::vector<unsigned> &Tiles,
                               SyncType Kind = SyncType::INTERNAL,
                               const DebugContext &Context = {});

} // namespace poplar

#endif // POPLAR_CYCLECOUNT_HPP
