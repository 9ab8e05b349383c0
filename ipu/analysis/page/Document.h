//===-- Document.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_PAGE_DOCUMENT_H
#define IPU_ANALYSIS_PAGE_DOCUMENT_H

#include "llvm/ADT/StringRef.h"

namespace ipu {

/// What differs from one page to the next.
struct Document {
  llvm::StringRef Title;
  /// For a reader who cannot run scripts.
  llvm::StringRef Text;
  /// JSON, in the form that web/src/report.ts declares.
  llvm::StringRef Data;

  std::string toHTML() const;
};

} // namespace ipu

#endif // IPU_ANALYSIS_PAGE_DOCUMENT_H
