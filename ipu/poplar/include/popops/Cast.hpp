//===-- Cast.hpp ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPOPS_CAST_HPP
#define POPOPS_CAST_HPP

#include <popops/ElementWise.hpp>

namespace popops {

inline poplar::Tensor cast(poplar::Graph &G, const poplar::Tensor &From,
                           const poplar::Type &To,
                           poplar::program::Sequence &Steps,
                           const poplar::DebugContext &Context = {}) {
  return map(G, expr::Cast(expr::_1, To), {From}, Steps, Context);
}

inline void castWithOutput(poplar::Graph &G, const poplar::Tensor &From,
                           const poplar::Tensor &To,
                           poplar::program::Sequence &Steps,
                           const poplar::DebugContext &Context = {}) {
  mapWithOutput(G, expr::Cast(expr::_1, To.elementType()), {From}, To, Steps,
                Context);
}

inline poplar::program::Program cast(poplar::Graph &G,
                                     const poplar::Tensor &From,
                                     const poplar::Tensor &To,
                                     const poplar::DebugContext &Context = {}) {
  poplar::program::Sequence Steps;
  castWithOutput(G, From, To, Steps, Context);
  return Steps;
}

} // namespace popops

#endif // POPOPS_CAST_HPP
