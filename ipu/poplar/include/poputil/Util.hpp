//===-- Util.hpp ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPUTIL_UTIL_HPP
#define POPUTIL_UTIL_HPP

#include <poplar/Graph.hpp>
#include <poputil/exceptions.hpp>

namespace poputil {

/// A clone of \p T, which \p Steps then copies it to.
inline poplar::Tensor duplicate(poplar::Graph &G, const poplar::Tensor &T,
                                poplar::program::Sequence &Steps,
                                const poplar::DebugContext &Context = {}) {
  poplar::Tensor Twin = G.clone(T, Context);
  Steps.add(poplar::program::Copy(T, Twin, false, Context));
  return Twin;
}

} // namespace poputil

#endif // POPUTIL_UTIL_HPP
