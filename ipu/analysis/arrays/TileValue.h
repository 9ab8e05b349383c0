//===-- TileValue.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_ARRAYS_TILEVALUE_H
#define IPU_ANALYSIS_ARRAYS_TILEVALUE_H

#include "ipu/analysis/values/QuickEvaluator.h"

namespace ipu {

/// One tile's row of an array's file: where its bytes are, and their type.
struct TileValue {
  uint32_t Address = 0, Size = 0;
  /// Set instead of the address, for a value that has been computed or kept.
  std::optional<std::vector<uint8_t>> Bytes = {};

  /// As in a NumPyArray. There is no type if NumPy has none for it.
  std::optional<NumberType> Type = {};
  std::string Fields = {};
  std::vector<uint64_t> Shape = {};
  /// Why there is no type.
  std::string WhyUntyped = {};
  /// Why its bytes are of no use in any file.
  std::string WhyUnfit = {};

  /// See GlobalVariable.
  llvm::StringRef WhyFolded = {};
  /// Whether it was found through a pointer, as a vector's elements are.
  bool IsIndirect = false;

  static TileValue of(const DataPlace &Place);
  static TileValue of(const QuickValue &Value);
};

} // namespace ipu

#endif // IPU_ANALYSIS_ARRAYS_TILEVALUE_H
