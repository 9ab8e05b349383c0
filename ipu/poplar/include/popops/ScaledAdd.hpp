//===-- ScaledAdd.hpp -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A = ScaleA * A + ScaleB * B, or the difference. A scale is a number, or a
// tensor of one element.

#ifndef POPOPS_SCALEDADD_HPP
#define POPOPS_SCALEDADD_HPP

#include <popops/ElementWise.hpp>

namespace popops {

class Scale {
public:
  Scale(float Number) : Number(Number) {}
  Scale(const poplar::Tensor &Element) : Element(Element) {}

  /// As \p To, for a formula of \p Operands, to which it may add itself.
  expr::Expr addTo(std::vector<poplar::Tensor> &Operands,
                   poplar::Type To) const;

private:
  float Number = 0;
  poplar::Tensor Element;
};

void scaledAddTo(poplar::Graph &G, const poplar::Tensor &A, Scale ScaleA,
                 const poplar::Tensor &B, Scale ScaleB,
                 poplar::program::Sequence &Steps,
                 const poplar::DebugContext &Context = {},
                 const poplar::OptionFlags & = {});
void scaledSubtractFrom(poplar::Graph &G, const poplar::Tensor &A, Scale ScaleA,
                        const poplar::Tensor &B, Scale ScaleB,
                        poplar::program::Sequence &Steps,
                        const poplar::DebugContext &Context = {},
                        const poplar::OptionFlags & = {});

inline void scaledAddTo(poplar::Graph &G, const poplar::Tensor &A,
                        const poplar::Tensor &B, Scale ScaleB,
                        poplar::program::Sequence &Steps,
                        const poplar::DebugContext &Context = {},
                        const poplar::OptionFlags & = {}) {
  scaledAddTo(G, A, 1, B, ScaleB, Steps, Context);
}
inline void scaledSubtractFrom(poplar::Graph &G, const poplar::Tensor &A,
                               const poplar::Tensor &B, Scale ScaleB,
                               poplar::program::Sequence &Steps,
                               const poplar::DebugContext &Context = {},
                               const poplar::OptionFlags & = {}) {
  scaledSubtractFrom(G, A, 1, B, ScaleB, Steps, Context);
}

} // namespace popops

#endif // POPOPS_SCALEDADD_HPP
