//===-- ElementWise.hpp -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Each operation appends to a Sequence, and broadcasts its operands as NumPy
// does. It has three forms: with a new result, in place, and with an output.

#ifndef POPOPS_ELEMENTWISE_HPP
#define POPOPS_ELEMENTWISE_HPP

#include <poplar/Graph.hpp>
#include <popops/Expr.hpp>
#include <poputil/exceptions.hpp>

namespace popops {

#define POPOPS_TAIL                                                            \
  poplar::program::Sequence &Steps,                                            \
      const poplar::DebugContext &Context = {},                                \
                                 const poplar::OptionFlags & = {}

poplar::Tensor map(poplar::Graph &G, const expr::Expr &Formula,
                   const std::vector<poplar::Tensor> &Operands, POPOPS_TAIL);
void mapWithOutput(poplar::Graph &G, const expr::Expr &Formula,
                   const std::vector<poplar::Tensor> &Operands,
                   const poplar::Tensor &Out, POPOPS_TAIL);
inline void mapInPlace(poplar::Graph &G, const expr::Expr &Formula,
                       const std::vector<poplar::Tensor> &Operands,
                       POPOPS_TAIL) {
  mapWithOutput(G, Formula, Operands, Operands.at(0), Steps, Context);
}

#define POPOPS_UNPACK(...) __VA_ARGS__
#define POPOPS_FORMS(HEAD, NAME, PARAMETERS, FORMULA, OPERANDS)                \
  POPOPS_UNPACK HEAD poplar::Tensor NAME(                                      \
      poplar::Graph &G, POPOPS_UNPACK PARAMETERS, POPOPS_TAIL) {               \
    return map(G, FORMULA, {POPOPS_UNPACK OPERANDS}, Steps, Context);          \
  }                                                                            \
  POPOPS_UNPACK HEAD void NAME##InPlace(                                       \
      poplar::Graph &G, POPOPS_UNPACK PARAMETERS, POPOPS_TAIL) {               \
    mapInPlace(G, FORMULA, {POPOPS_UNPACK OPERANDS}, Steps, Context);          \
  }                                                                            \
  POPOPS_UNPACK HEAD void NAME##WithOutput(                                    \
      poplar::Graph &G, POPOPS_UNPACK PARAMETERS, const poplar::Tensor &Out,   \
      POPOPS_TAIL) {                                                           \
    mapWithOutput(G, FORMULA, {POPOPS_UNPACK OPERANDS}, Out, Steps, Context);  \
  }
#define POPOPS_ONE const poplar::Tensor &A
#define POPOPS_TWO POPOPS_ONE, const poplar::Tensor &B
#define POPOPS_THREE POPOPS_TWO, const poplar::Tensor &C
#define POPOPS_WITH_NUMBER                                                     \
  (template <typename T, typename = poplar::core::IfNumber<T>>)

POPOPS_FORMS((inline), map, (expr::UnaryOpType Op, POPOPS_ONE),
             expr::UnaryOp(Op, expr::_1), (A))
POPOPS_FORMS((inline), map, (expr::BinaryOpType Op, POPOPS_TWO),
             expr::BinaryOp(Op, expr::_1, expr::_2), (A, B))
POPOPS_FORMS((inline), map, (expr::TernaryOpType Op, POPOPS_THREE),
             expr::TernaryOp(Op, expr::_1, expr::_2, expr::_3), (A, B, C))
POPOPS_FORMS((inline), select, (POPOPS_THREE),
             expr::Select(expr::_1, expr::_2, expr::_3), (A, B, C))
POPOPS_FORMS((inline), clamp, (POPOPS_THREE),
             expr::Clamp(expr::_1, expr::_2, expr::_3), (A, B, C))

#define POPOPS_UNARY(OP, CLASS, FUNCTION, ...)                                 \
  POPOPS_FORMS((inline), FUNCTION, (POPOPS_ONE), expr::CLASS(expr::_1), (A))
#define POPOPS_BINARY(OP, CLASS, FUNCTION, ...)                                \
  POPOPS_FORMS((inline), FUNCTION, (POPOPS_TWO),                               \
               expr::CLASS(expr::_1, expr::_2), (A, B))                        \
  POPOPS_FORMS(POPOPS_WITH_NUMBER, FUNCTION, (POPOPS_ONE, T B),                \
               expr::CLASS(expr::_1, expr::Const(B)), (A))                     \
  POPOPS_FORMS(POPOPS_WITH_NUMBER, FUNCTION, (T B, POPOPS_ONE),                \
               expr::CLASS(expr::Const(B), expr::_1), (A))
#include <popops/Operations.def>

#undef POPOPS_WITH_NUMBER
#undef POPOPS_THREE
#undef POPOPS_TWO
#undef POPOPS_ONE
#undef POPOPS_FORMS
#undef POPOPS_UNPACK
#undef POPOPS_TAIL

} // namespace popops

#endif // POPOPS_ELEMENTWISE_HPP
