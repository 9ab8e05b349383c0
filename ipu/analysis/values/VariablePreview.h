//===-- VariablePreview.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_VALUES_VARIABLEPREVIEW_H
#define IPU_ANALYSIS_VALUES_VARIABLEPREVIEW_H

#include "ipu/analysis/values/QuickEvaluator.h"

namespace ipu {

/// Variables with their names, in the order of the source.
using VariableList = std::vector<std::pair<llvm::StringRef, Variable>>;

/// Those in scope at \p Site, hidden or not, of the function that is
/// \p InlineDepth calls out from the innermost there.
VariableList listLocals(VariableIndex &Variables, uint32_t Site,
                        unsigned InlineDepth);

/// Those in memory that belong to no function.
VariableList listGlobals(VariableIndex &Variables);

/// The most numbers that a preview has.
constexpr size_t NumbersInPreview = 16;

/// Such as `{1, 2, ...}`.
std::string previewNumbers(const QuickValue &Value,
                           size_t Most = NumbersInPreview);

/// The start of a variable of any type, on one line: `{n = 2, x = {1, ...}}`.
/// A reference or `this` shows its object. Gives nothing if the variable has
/// been optimised out, cannot be read, or takes LLDB to put together.
std::optional<std::string> previewVariable(llvm::StringRef Name,
                                           const Variable &What, Device &Dev,
                                           const Scope &Where);

} // namespace ipu

#endif // IPU_ANALYSIS_VALUES_VARIABLEPREVIEW_H
