//===-- VertexMap.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_VERTEX_VERTEXMAP_H
#define IPU_VERTEX_VERTEXMAP_H

#include "ipu/vertex/PlacedVertex.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <memory>

namespace ipu {

/// Says which field an address belongs to.
class VertexMap {
public:
  /// The state, a table, a format, or the elements of a field or a row.
  struct Piece {
    uint32_t Begin, End;
    /// Such as `rows[7]`.
    std::string Name;
    /// Null unless it holds elements.
    const VertexField *Field = nullptr;
    bool IsInput = false, IsGiven = true;

    bool isScalar() const {
      return Field && (Field->Shape == FieldShape::Scalar ||
                       Field->Shape == FieldShape::Scalars);
    }
    /// Such as `rows[7][2]`. \p Address may be outside the piece.
    std::string nameElement(uint32_t Address) const;
  };

  /// Null unless the executable \p File runs one vertex, and describes it well.
  static std::unique_ptr<const VertexMap> read(llvm::MemoryBufferRef File);
  explicit VertexMap(PlacedVertex Vertex);
  VertexMap(const VertexMap &) = delete;

  const PlacedVertex &getVertex() const { return Vertex; }
  /// By address.
  llvm::ArrayRef<Piece> pieces() const { return Pieces; }

  /// The piece that holds \p Address, or that an access there has most likely
  /// strayed from. Null outside the vertex's areas.
  const Piece *findNearest(uint32_t Address) const;

  /// Such as `rows[7][2]` or `8 bytes past the end of out`. Empty outside the
  /// vertex's areas.
  std::string describe(uint32_t Address) const;
  /// The smallest element, row or field that holds all these bytes, or nothing.
  std::string nameBytes(uint32_t Begin, uint32_t End) const;

private:
  const PlacedVertex Vertex;
  std::vector<Piece> Pieces;
};

} // namespace ipu

#endif // IPU_VERTEX_VERTEXMAP_H
