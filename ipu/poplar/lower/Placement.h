//===-- Placement.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_LOWER_PLACEMENT_H
#define IPU_POPLAR_LOWER_PLACEMENT_H

// Lays a vertex's state and data out in tile memory.

#include "ipu/arch/Architecture.h"
#include "ipu/vertex/PlacedVertex.h"
#include "llvm/Support/Error.h"

namespace ipu {

/// What the host connects to a field.
struct FieldContents {
  /// The elements in each row. A field with no table has one row.
  std::vector<uint32_t> Counts = {1};
  /// The rows, back to back. Without them the field starts with no value.
  std::optional<std::vector<uint8_t>> Data;
  /// The format of `quarter` data.
  uint8_t Metadata = 0;
};

/// The memory that a vertex may have. Data rises from its start, and
/// interleaved data comes down from its end.
struct Room {
  uint32_t Begin, End;
  /// What the stacks need of it, between the two.
  uint32_t Reserved;
};

struct Placement {
  PlacedVertex Vertex;
  /// The bytes at the start and at the end of the room.
  std::vector<uint8_t> Low, High;
};

/// The high bytes are a multiple of this.
constexpr uint32_t PlacementGranule = 16;

/// Meets each field's alignment and interleaving, and the class's constraints.
/// \p Contents has an entry for each field.
llvm::Expected<Placement> placeVertex(const VertexClass &Class,
                                      llvm::ArrayRef<FieldContents> Contents,
                                      const Architecture &Arch, Room Free);

} // namespace ipu

#endif // IPU_POPLAR_LOWER_PLACEMENT_H
