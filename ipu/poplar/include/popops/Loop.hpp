//===-- Loop.hpp ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPOPS_LOOP_HPP
#define POPOPS_LOOP_HPP

#include <poplar/Graph.hpp>

namespace popops {

using CountedLoopBodyType =
    std::function<poplar::program::Program(const poplar::Tensor &)>;

/// \p Body is given the tensor that counts from \p Begin up to \p End.
poplar::program::Sequence countedLoop(poplar::Graph &G, std::size_t Begin,
                                      std::size_t End, std::size_t Stride,
                                      const CountedLoopBodyType &Body,
                                      const poplar::DebugContext &Context = {});
inline poplar::program::Sequence
countedLoop(poplar::Graph &G, std::size_t Count,
            const CountedLoopBodyType &Body,
            const poplar::DebugContext &Context = {}) {
  return countedLoop(G, 0, Count, 1, Body, Context);
}

/// `for (Counter = First; Counter != Limit; Counter += Stride) Body`
poplar::program::Sequence
countedForLoop(poplar::Graph &G, const poplar::Tensor &Counter, int First,
               const poplar::Tensor &Limit, int Stride,
               const poplar::program::Program &Body,
               const poplar::DebugContext &Context = {});
inline poplar::program::Sequence
countedForLoop(poplar::Graph &G, int First, const poplar::Tensor &Limit,
               int Stride, const poplar::program::Program &Body,
               const poplar::DebugContext &Context = {}) {
  return countedForLoop(G, G.clone(Limit, {Context, "counter"}), First, Limit,
                        Stride, Body, Context);
}

} // namespace popops

#endif // POPOPS_LOOP_HPP
