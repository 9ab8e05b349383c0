//===-- CSRFunctions.hpp ----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_CSRFUNCTIONS_HPP
#define POPLAR_CSRFUNCTIONS_HPP

#include <poplar/Graph.hpp>

namespace poplar {

/// The traps for an invalid operation, a division by zero and an overflow;
/// stochastic rounding; and NaN for a half that overflows.
struct FloatingPointBehaviour {
  FloatingPointBehaviour(bool Inv = true, bool Div0 = true, bool Oflo = true,
                         bool Esr = true, bool Nanoo = true)
      : inv(Inv), div0(Div0), oflo(Oflo), esr(Esr), nanoo(Nanoo) {}
  bool inv, div0, oflo, esr, nanoo;
};

/// Each holds for the workers that start after it.
void setFloatingPointBehaviour(Graph &, program::Sequence &Steps,
                               const FloatingPointBehaviour &Wanted,
                               const DebugContext &Context = {});
void setStochasticRounding(Graph &, program::Sequence &Steps, bool Enable,
                           const DebugContext &Context = {});

} // namespace poplar

#endif // POPLAR_CSRFUNCTIONS_HPP
