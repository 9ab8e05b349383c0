//===-- ValueContents.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_VALUECONTENTS_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_VALUECONTENTS_H

#include "PlainData.h"
#include "ipu/analysis/values/QuickEvaluator.h"
#include "lldb/lldb-forward.h"

namespace lldb_private::colossus {

/// Takes the numbers out of a number, an array or vector of them, or a
/// structure that holds only such an array, as `std::array` does.
ipu::QuickValue ToNumbers(ValueObject &object);

/// All that a value holds, which LLDB's own text cuts short. A pointer is not
/// followed, except to a string.
struct ValueContents {
  static ValueContents Read(ValueObject &object);

  /// A line such as `.name[2] = 7` for each part. Equal values, and only those,
  /// have equal lines.
  std::string lines;
  /// Set instead of the lines, for a large value that allows it.
  std::optional<PlainData> plain;
  /// Its elements, if it is a container of plain numbers.
  std::vector<ipu::Number> elements;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_VALUECONTENTS_H
