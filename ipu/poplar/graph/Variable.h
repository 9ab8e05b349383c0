//===-- Variable.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_GRAPH_VARIABLE_H
#define IPU_POPLAR_GRAPH_VARIABLE_H

#include "ipu/poplar/graph/RangeMap.h"
#include <poplar/GraphElements.hpp>

namespace poplar::core {

/// The elements that tensors are views of.
struct Variable {
  Handle Id;
  DebugContext Context;
  Type Element;
  std::vector<size_t> Shape;
  uint64_t Count;
  bool IsConstant = false;

  /// The tile of each element.
  RangeMap Tiles = {};
  /// Empty, or the bytes of all elements. Only those that are not None in Given
  /// count.
  std::vector<uint8_t> Initial = {};
  RangeMap Given = {};

  /// Such as `tensor 'x' (app.cpp:12)`.
  std::string describe() const;
  /// Such as `[2][7]`.
  std::string describeIndex(uint64_t Index) const;
};

/// Elements of a variable that follow each other in a view.
struct Region {
  Variable *Of;
  uint64_t Begin, Count;
  /// It is the one element, Count times over.
  bool Repeats = false;

  /// Past the last element that it names.
  uint64_t end() const { return Begin + (Repeats ? 1 : Count); }
  auto key() const { return std::tie(Of->Id.Index, Begin, Count, Repeats); }
  bool operator<(const Region &Other) const { return key() < Other.key(); }
  bool operator==(const Region &Other) const {
    return Of == Other.Of && key() == Other.key();
  }
};

/// An element that \p Regions name twice, if there is any.
std::optional<Region> findAlias(std::vector<Region> Regions);
bool overlap(std::vector<Region> A, std::vector<Region> B);

} // namespace poplar::core

#endif // IPU_POPLAR_GRAPH_VARIABLE_H
