//===-- GlobalVariable.h ----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_VALUES_GLOBALVARIABLE_H
#define IPU_ANALYSIS_VALUES_GLOBALVARIABLE_H

#include "ipu/analysis/values/VariableIndex.h"

namespace ipu {

/// A global variable that lies whole in a tile's memory.
struct GlobalVariable {
  uint32_t Address = 0;
  uint32_t Size = 0;
  /// Null without debug information. It lasts as long as the index.
  DebugType Type;
  /// Set instead for a field of the running vertex.
  std::optional<NumberType> FieldType;
  std::vector<uint64_t> FieldShape;
  /// Why the compiler may have built the first value into the code, which would
  /// then miss a new one: `const`, say. Empty if it cannot have.
  llvm::StringRef WhyFolded;
  /// Whether code gives it its first value, before `main`.
  bool IsConstructed = false;

  static llvm::Expected<GlobalVariable> find(VariableIndex &Index,
                                             llvm::StringRef Name);
};

} // namespace ipu

#endif // IPU_ANALYSIS_VALUES_GLOBALVARIABLE_H
