//===-- ElementWiseUtil.hpp -------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPOPS_ELEMENTWISEUTIL_HPP
#define POPOPS_ELEMENTWISEUTIL_HPP

#include <poplar/Graph.hpp>

namespace popops {

/// A variable of the inputs' shape, on the tiles of the first that could be
/// written, or else spread over all.
poplar::Tensor createOutputForElementWiseOp(
    poplar::Graph &G, const std::vector<poplar::Tensor> &Inputs,
    const poplar::Type &Element, const poplar::DebugContext &Context = {});

} // namespace popops

#endif // POPOPS_ELEMENTWISEUTIL_HPP
