//===-- PlacedVertex.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_VERTEX_PLACEDVERTEX_H
#define IPU_VERTEX_PLACEDVERTEX_H

// A vertex in tile memory: where its state is, and the data of each field.

#include "ipu/vertex/VertexClass.h"

namespace ipu {

/// The variable that points to the state, in a program that runs one vertex.
/// Its debug information has the fields, even if the codelet has none.
constexpr llvm::StringLiteral RunningVertexName = "__ipu_vertex";

struct Extent {
  uint32_t Address = 0;
  /// Of elements.
  uint32_t Count = 0;
};

struct PlacedField {
  /// By address. A field with no table has one, and a value's is in the state.
  std::vector<Extent> Rows;
  /// The addresses of the table and of a `quarter` format, or 0.
  uint32_t Table = 0, Metadata = 0;
  /// Whether the data has a value before the vertex runs.
  bool IsGiven = false;
};

struct PlacedVertex {
  VertexClass Class;
  uint32_t State = 0;
  /// One for each field of the class.
  std::vector<PlacedField> Fields;
  /// The stretches of memory, in bytes, that hold all this and nothing else.
  std::vector<Extent> Areas;
};

} // namespace ipu

#endif // IPU_VERTEX_PLACEDVERTEX_H
