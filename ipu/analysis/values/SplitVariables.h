//===-- SplitVariables.h ----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The compiler may split a local structure among registers and slots of its
// frame. It then has no address, but what it points to has one.

#ifndef IPU_ANALYSIS_VALUES_SPLITVARIABLES_H
#define IPU_ANALYSIS_VALUES_SPLITVARIABLES_H

#include "ipu/analysis/values/QuickEvaluator.h"

namespace ipu {

/// Puts together the bytes of the variable \p Name, or gives none.
using VariableJoiner =
    llvm::function_ref<std::vector<uint8_t>(llvm::StringRef Name)>;

/// As those without \p Join, but \p Path may lead through a split variable.
llvm::Expected<std::optional<VariablePlace>>
locate(const QuickExpression &Path, Device &Dev, const Scope &Where,
       VariableIndex &Variables, VariableJoiner Join);
llvm::Expected<std::optional<DataPlace>>
locateData(const QuickExpression &Path, Device &Dev, const Scope &Where,
           VariableIndex &Variables, VariableJoiner Join);

} // namespace ipu

#endif // IPU_ANALYSIS_VALUES_SPLITVARIABLES_H
