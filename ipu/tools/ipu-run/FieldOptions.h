//===-- FieldOptions.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TOOLS_IPU_RUN_FIELDOPTIONS_H
#define IPU_TOOLS_IPU_RUN_FIELDOPTIONS_H

// What --in, --set and --size give the fields of a vertex.

#include "Options.h"
#include "ipu/poplar/lower/Placement.h"

namespace ipu {

/// A field as an option names it: `x`, the row `x[2]`, or `x.metadata`.
struct FieldName {
  /// Among the fields of the class.
  unsigned Index = 0;
  std::optional<uint32_t> Row;
  bool IsMetadata = false;

  static llvm::Expected<FieldName> parse(llvm::StringRef Text,
                                         const VertexClass &Class);
};

/// An entry for each field. Fails unless every one has all that it needs.
llvm::Expected<std::vector<FieldContents>>
readFieldOptions(const VertexClass &Class, const Architecture &Arch,
                 const RunOptions &Options);

} // namespace ipu

#endif // IPU_TOOLS_IPU_RUN_FIELDOPTIONS_H
