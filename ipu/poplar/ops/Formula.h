//===-- Formula.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_OPS_FORMULA_H
#define IPU_POPLAR_OPS_FORMULA_H

#include "ipu/poplar/ops/Kernels.h"

namespace poplar::core {

/// An expression as C++. It reads operand N, counted from 0, as `xN`, and
/// constant N as `cN`.
struct Formula {
  Formula(const popops::expr::Expr &Whole, const std::vector<Tensor> &Operands,
          SourceLocation Where);

  /// They end by defining `result`.
  std::string Statements;
  Type Result;
  std::vector<std::pair<Type, Number>> Constants;
  std::set<unsigned> UsedOperands;

private:
  struct Value {
    std::string Name;
    Type Element;
  };

  /// Nothing for constants alone, which take their type from beside them.
  std::optional<Type> findType(const popops::expr::Expr &E) const;
  Value add(const popops::expr::Expr &E, std::optional<Type> Wanted);
  Value addOperation(const popops::expr::Expr &E, std::optional<Type> Wanted);

  const std::vector<Tensor> &Operands;
  const SourceLocation Where;
  unsigned Count = 0;
};

} // namespace poplar::core

#endif // IPU_POPLAR_OPS_FORMULA_H
