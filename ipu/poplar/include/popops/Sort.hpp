//===-- Sort.hpp ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Each line along Dim is sorted on one tile, in rising order.

#ifndef POPOPS_SORT_HPP
#define POPOPS_SORT_HPP

#include <poputil/Util.hpp>

namespace popops {

/// Moves \p Values as their \p Keys move.
void sortKeyValueInPlace(poplar::Graph &G, const poplar::Tensor &Keys,
                         const poplar::Tensor &Values, unsigned Dim,
                         poplar::program::Sequence &Steps,
                         const poplar::DebugContext &Context = {});
void sortInPlace(poplar::Graph &G, const poplar::Tensor &Keys, unsigned Dim,
                 poplar::program::Sequence &Steps,
                 const poplar::DebugContext &Context = {});

inline poplar::Tensor sort(poplar::Graph &G, const poplar::Tensor &Keys,
                           unsigned Dim, poplar::program::Sequence &Steps,
                           const poplar::DebugContext &Context = {}) {
  poplar::Tensor Sorted = poputil::duplicate(G, Keys, Steps, Context);
  sortInPlace(G, Sorted, Dim, Steps, Context);
  return Sorted;
}

/// Gives the values.
inline poplar::Tensor sortKeyValue(poplar::Graph &G, const poplar::Tensor &Keys,
                                   const poplar::Tensor &Values, unsigned Dim,
                                   poplar::program::Sequence &Steps,
                                   const poplar::DebugContext &Context = {}) {
  poplar::Tensor Sorted = poputil::duplicate(G, Values, Steps, Context);
  sortKeyValueInPlace(G, poputil::duplicate(G, Keys, Steps, Context), Sorted,
                      Dim, Steps, Context);
  return Sorted;
}

} // namespace popops

#endif // POPOPS_SORT_HPP
