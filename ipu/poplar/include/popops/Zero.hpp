//===-- Zero.hpp ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPOPS_ZERO_HPP
#define POPOPS_ZERO_HPP

#include <popops/Fill.hpp>

namespace popops {

inline void zero(poplar::Graph &G, const poplar::Tensor &Out,
                 poplar::program::Sequence &Steps,
                 const poplar::DebugContext &Context = {}) {
  fill(G, Out, Steps, 0, Context);
}

} // namespace popops

#endif // POPOPS_ZERO_HPP
