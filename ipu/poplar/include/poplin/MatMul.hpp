//===-- MatMul.hpp ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Plain products of matrices, which do not use the matrix unit.

#ifndef POPLIN_MATMUL_HPP
#define POPLIN_MATMUL_HPP

#include <poplar/Graph.hpp>
#include <poputil/exceptions.hpp>

namespace poplin {

/// There is no planning here, and so nothing to keep.
class PlanningCache {};
namespace matmul {
using poplin::PlanningCache;
} // namespace matmul

void matMulWithOutput(poplar::Graph &G, const poplar::Tensor &A,
                      const poplar::Tensor &B, const poplar::Tensor &Out,
                      poplar::program::Sequence &Steps,
                      const poplar::DebugContext &Context = {},
                      const poplar::OptionFlags & = {},
                      PlanningCache * = nullptr);
poplar::Tensor matMul(poplar::Graph &G, const poplar::Tensor &A,
                      const poplar::Tensor &B, poplar::program::Sequence &Steps,
                      const poplar::Type &Element,
                      const poplar::DebugContext &Context = {},
                      const poplar::OptionFlags & = {},
                      PlanningCache * = nullptr);
inline poplar::Tensor matMul(poplar::Graph &G, const poplar::Tensor &A,
                             const poplar::Tensor &B,
                             poplar::program::Sequence &Steps,
                             const poplar::DebugContext &Context = {},
                             const poplar::OptionFlags & = {},
                             PlanningCache * = nullptr) {
  return matMul(G, A, B, Steps, A.elementType(), Context);
}

inline poplar::Tensor createMatMulInputLHS(
    poplar::Graph &G, const poplar::Type &Element,
    const std::vector<std::size_t> &ShapeA, const std::vector<std::size_t> &,
    const poplar::DebugContext &Context = {}, const poplar::OptionFlags & = {},
    PlanningCache * = nullptr) {
  return G.addVariable(Element, ShapeA, poplar::VariableMappingMethod::LINEAR,
                       Context);
}
inline poplar::Tensor createMatMulInputRHS(
    poplar::Graph &G, const poplar::Type &Element,
    const std::vector<std::size_t> &, const std::vector<std::size_t> &ShapeB,
    const poplar::DebugContext &Context = {}, const poplar::OptionFlags & = {},
    PlanningCache * = nullptr) {
  return createMatMulInputLHS(G, Element, ShapeB, ShapeB, Context);
}

} // namespace poplin

#endif // POPLIN_MATMUL_HPP
