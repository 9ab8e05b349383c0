//===-- Reduce.hpp ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Each takes a Sequence to append to, or a list of compute sets to fill and
// extend, which the caller then executes in order.

#ifndef POPOPS_REDUCE_HPP
#define POPOPS_REDUCE_HPP

#include <poplar/Graph.hpp>
#include <popops/Operation.hpp>
#include <poputil/exceptions.hpp>

namespace popops {

struct ReduceParams {
  ReduceParams(Operation Op = Operation::ADD, bool Update = false)
      : op(Op), update(Update), useScale(false) {}
  ReduceParams(Operation Op, bool Update, poplar::Tensor Scale)
      : op(Op), update(Update), useScale(true), scale(Scale) {}

  Operation op;
  /// Whether the result is added to the output.
  bool update;
  bool useScale;
  poplar::Tensor scale;
};

void reduceWithOutput(poplar::Graph &G, const poplar::Tensor &In,
                      const poplar::Tensor &Out,
                      const std::vector<std::size_t> &Dims, ReduceParams How,
                      std::vector<poplar::ComputeSet> &Sets,
                      const poplar::DebugContext &Context = {},
                      const poplar::OptionFlags & = {});
void reduceWithOutput(poplar::Graph &G, const poplar::Tensor &In,
                      const poplar::Tensor &Out,
                      const std::vector<std::size_t> &Dims, ReduceParams How,
                      poplar::program::Sequence &Steps,
                      const poplar::DebugContext &Context = {},
                      const poplar::OptionFlags & = {});

/// A variable with the shape of \p In, less \p Dims.
poplar::Tensor createReduceOutput(poplar::Graph &G, const poplar::Tensor &In,
                                  const poplar::Type &Element,
                                  const std::vector<std::size_t> &Dims,
                                  const poplar::DebugContext &Context = {});

template <typename Into>
poplar::Tensor reduce(poplar::Graph &G, const poplar::Tensor &In,
                      const poplar::Type &Element,
                      const std::vector<std::size_t> &Dims, ReduceParams How,
                      Into &Steps, const poplar::DebugContext &Context = {},
                      const poplar::OptionFlags & = {}) {
  if (How.update)
    throw poputil::poplibs_error("reduce has no output to update: use "
                                 "reduceWithOutput");
  poplar::Tensor Out = createReduceOutput(G, In, Element, Dims, Context);
  reduceWithOutput(G, In, Out, Dims, How, Steps, Context);
  return Out;
}
template <typename Into>
poplar::Tensor reduce(poplar::Graph &G, const poplar::Tensor &In,
                      const std::vector<std::size_t> &Dims, ReduceParams How,
                      Into &Steps, const poplar::DebugContext &Context = {},
                      const poplar::OptionFlags & = {}) {
  return reduce(G, In, In.elementType(), Dims, How, Steps, Context);
}

} // namespace popops

#endif // POPOPS_REDUCE_HPP
