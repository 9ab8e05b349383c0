//===-- Fill.hpp ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPOPS_FILL_HPP
#define POPOPS_FILL_HPP

#include <popops/ElementWise.hpp>

namespace popops {

template <typename T>
void fill(poplar::Graph &G, const poplar::Tensor &Out,
          poplar::program::Sequence &Steps, T Value,
          const poplar::DebugContext &Context = {}) {
  mapWithOutput(G, expr::Cast(expr::Const(Value), Out.elementType()), {}, Out,
                Steps, Context);
}

} // namespace popops

#endif // POPOPS_FILL_HPP
