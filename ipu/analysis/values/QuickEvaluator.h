//===-- QuickEvaluator.h ----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_VALUES_QUICKEVALUATOR_H
#define IPU_ANALYSIS_VALUES_QUICKEVALUATOR_H

#include "ipu/access/Condition.h"
#include "ipu/analysis/values/QuickExpression.h"
#include "ipu/analysis/values/Scope.h"

namespace ipu {

/// A number, or an array of them.
struct QuickValue {
  std::vector<Number> Numbers;
  /// Empty for a number.
  std::vector<uint64_t> Shape;
  /// Whether it is a character, pointer or enumeration, which LLDB shows
  /// better.
  bool HasOwnFormat = false;
};

/// Gives nothing if it takes a compiler after all, as a structure, a bit-field
/// or a variable in pieces does.
llvm::Expected<std::optional<QuickValue>>
evaluate(const QuickExpression &Expression, Device &Dev, const Scope &Where,
         VariableIndex &Variables);

/// The bytes of the variable, or part of one, that \p Path names. Gives nothing
/// if it takes a compiler to tell.
llvm::Expected<std::optional<VariablePlace>> locate(const QuickExpression &Path,
                                                    Device &Dev,
                                                    const Scope &Where,
                                                    VariableIndex &Variables);

/// The steps of a Condition that does as evaluate() would, for any context
/// whose innermost frame is that of \p Where. A part that takes a compiler, or
/// that would fail, is an unknown value.
std::vector<Condition::Step> compileCondition(const QuickExpression &Expression,
                                              const Scope &Where,
                                              VariableIndex &Variables);

} // namespace ipu

#endif // IPU_ANALYSIS_VALUES_QUICKEVALUATOR_H
