//===-- GraphPosition.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Where in a Poplar graph's program a stopped tile is, and what it runs there.

#ifndef IPU_ANALYSIS_UNWIND_GRAPHPOSITION_H
#define IPU_ANALYSIS_UNWIND_GRAPHPOSITION_H

#include "ipu/access/Device.h"
#include "ipu/image/GraphMap.h"

namespace ipu {

class ContextReader;

struct GraphPosition {
  struct Part {
    const GraphMap::Place *Place;
    /// Of a loop, counted from 1.
    uint32_t Turn;
  };

  /// Outermost first, and never empty.
  std::vector<Part> Parts;

  /// Nothing unless the tile runs a graph, has begun to, and can be read.
  static std::optional<GraphPosition> read(Device &Dev, unsigned Tile);
  static std::optional<GraphPosition> read(const GraphMap &Graph,
                                           ContextReader &Memory);

  /// Such as "program 0; Repeat, turn 7 of 100; compute set `blend`".
  std::string describe() const;
};

/// The same words, or nothing.
std::string describeGraphPosition(Device &Dev, unsigned Tile);

struct RunningVertex {
  GraphMap::Vertex Vertex;
  /// A bit for each.
  unsigned Contexts;
};

/// The vertices that the contexts of a stopped tile are in.
std::vector<RunningVertex> findRunningVertices(Device &Dev, unsigned Tile,
                                               const TileStatus &Status);

} // namespace ipu

#endif // IPU_ANALYSIS_UNWIND_GRAPHPOSITION_H
