//===-- QuickExpression.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_VALUES_QUICKEXPRESSION_H
#define IPU_ANALYSIS_VALUES_QUICKEXPRESSION_H

// The expressions that need no compiler: paths to variables, their comparisons
// with each other and with constants, and logic on those.
//
//   state.rows[$worker].count > 3 && !done || $tile == 7

#include "ipu/analysis/values/Number.h"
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
    /// A call of `size()`.
    Size,
    Not,
    And,
    Or,
    Compare,
  };

  OperationKind Kind;
  std::vector<QuickExpression> Operands;
  /// The name of a variable or member, or the operator of a comparison.
  std::string Text;
  Number Value;

  /// Gives nothing if \p Source needs a compiler, or is no expression.
  static std::optional<QuickExpression> parse(llvm::StringRef Source);
};

/// The names in any C expression that may be variables.
std::vector<std::string> findNames(llvm::StringRef Source);

} // namespace ipu

#endif // IPU_ANALYSIS_VALUES_QUICKEXPRESSION_H
