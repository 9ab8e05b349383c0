//===-- QuickExpression.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_VALUES_QUICKEXPRESSION_H
#define IPU_ANALYSIS_VALUES_QUICKEXPRESSION_H

// The expressions that need no compiler: paths to variables, constants, and C's
// arithmetic, comparisons and logic on those.
//
//   state.rows[$worker + 1].count % 4 > 2 && !done || $tile == 7

#include "ipu/support/Arithmetic.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace ipu {

struct QuickExpression {
  enum OperationKind {
    Constant,
    Tile,
    Worker,
    Iteration,
    Name,
    Member,
    Dereference,
    Index,
    /// Of a method. A second operand is its argument.
    Call,
    Apply,
  };

  OperationKind Kind;
  std::vector<QuickExpression> Operands = {};
  /// The name of a variable, member or method.
  std::string Text = {};
  Number Value = {};
  Operator Op = {};

  /// Whether any part of it has an operator that gives more than a `bool`.
  bool hasArithmetic() const;

  /// Gives nothing if \p Source needs a compiler, or is no expression.
  static std::optional<QuickExpression> parse(llvm::StringRef Source);
};

/// The names in any C expression that may be variables.
std::vector<std::string> findNames(llvm::StringRef Source);

} // namespace ipu

#endif // IPU_ANALYSIS_VALUES_QUICKEXPRESSION_H
