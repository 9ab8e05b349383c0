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

/// The bytes of the variable, or part of one, that \p Path names. Those of a
/// container are its elements. Gives nothing if it takes a compiler to tell.
llvm::Expected<std::optional<VariablePlace>> locate(const QuickExpression &Path,
                                                    Device &Dev,
                                                    const Scope &Where,
                                                    VariableIndex &Variables);

/// The data that a path names. Those of a container are its elements.
struct DataPlace {
  uint32_t Address = 0;
  /// That of an element, if there is a count.
  DebugType Type;
  std::optional<uint32_t> Count;
  /// Whether memory had to be read to find it.
  bool IsIndirect = false;

  uint32_t getSize() const {
    return std::min<uint64_t>(
        llvm::SaturatingMultiply<uint64_t>(Type.getSize().value_or(0),
                                           Count.value_or(1)),
        UINT32_MAX);
  }
};

/// Gives nothing if it takes a compiler to tell, or \p Path is not in memory.
llvm::Expected<std::optional<DataPlace>> locateData(const QuickExpression &Path,
                                                    Device &Dev,
                                                    const Scope &Where,
                                                    VariableIndex &Variables);
/// The same for a variable of \p Type at \p Address.
llvm::Expected<std::optional<DataPlace>> locateData(DebugType Type,
                                                    uint32_t Address,
                                                    Device &Dev, unsigned Tile,
                                                    VariableIndex &Variables);

/// The steps of a Condition that does as evaluate() would, for any context
/// whose innermost frame is that of \p Where. A part that takes a compiler, or
/// that would fail, is an unknown value.
std::vector<Condition::Step> compileCondition(const QuickExpression &Expression,
                                              const Scope &Where,
                                              VariableIndex &Variables);

} // namespace ipu

#endif // IPU_ANALYSIS_VALUES_QUICKEVALUATOR_H
