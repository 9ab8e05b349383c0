//===-- Vertices.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CHECK_VERTICES_H
#define IPU_SIM_CHECK_VERTICES_H

// The vertices of one tile, arranged for the checkers' questions. Rows may
// overlap, within a vertex and between vertices.

#include "ipu/sim/check/Shadow.h"
#include "ipu/sim/check/Span.h"
#include "ipu/vertex/VertexMap.h"
#include <map>

namespace ipu {
class GraphMap;
} // namespace ipu

namespace ipu::sim {

class ProgramMap;

class Vertex {
public:
  using Piece = VertexMap::Piece;

  Vertex(PlacedVertex Placed, uint32_t Entry);

  const VertexClass &getClass() const { return Map.getVertex().Class; }
  uint32_t getState() const { return Map.getVertex().State; }
  llvm::ArrayRef<Piece> pieces() const { return Map.pieces(); }

  /// The piece that best allows an access to \p Bytes, or null if none has any
  /// of them.
  const Piece *find(Span Bytes, bool IsStore) const;
  /// The same among the rows that start at \p Begin, wherever \p Bytes are.
  const Piece *findRow(uint32_t Begin, Span Bytes, bool IsStore) const;
  /// The piece that an access at \p Address has most likely strayed from.
  const Piece &findNearest(uint32_t Address) const {
    return *Map.findNearest(Address);
  }
  /// The address of the row whose record starts at \p Address, or 0.
  uint32_t findRowOfRecord(uint32_t Address) const;
  /// Such as `rows[7][2]`. \p Address must be in a piece.
  std::string name(uint32_t Address) const;

  /// The address of its code, or 0.
  const uint32_t Entry;

private:
  const VertexMap Map;
  /// For each piece, the highest end of those up to it.
  std::vector<uint32_t> Reach;
};

class TileVertices {
public:
  /// \p Graph is null unless the tile runs one, and must outlive this.
  TileVertices(std::vector<PlacedVertex> All, const GraphMap *Graph,
               unsigned Tile, const ProgramMap &Program);

  /// The vertex with its state at \p State, or null. \p PC, at which a context
  /// starts, decides among several.
  const Vertex *find(uint32_t State, uint32_t PC) const;
  /// Null unless the tile does nothing but run one vertex.
  const Vertex *getOnly() const {
    return ByState.size() == 1 && !Graph ? &ByState.begin()->second : nullptr;
  }

  /// Its class, and in a graph also its compute set, source and tensors.
  std::string describe(const Vertex &V) const;

  /// Clears the bits of the rows that start with no value.
  void clearUnwritten(ShadowBits &Written) const;

  /// The memory that holds the vertices' states and data.
  const SpanList &areas() const { return Areas; }

private:
  std::multimap<uint32_t, const Vertex> ByState;
  SpanList Areas;
  const GraphMap *Graph;
  unsigned Tile;
};

inline Span getBytes(const VertexMap::Piece &P) { return {P.Begin, P.End}; }

} // namespace ipu::sim

#endif // IPU_SIM_CHECK_VERTICES_H
