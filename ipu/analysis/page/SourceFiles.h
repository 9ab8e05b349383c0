//===-- SourceFiles.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_PAGE_SOURCEFILES_H
#define IPU_ANALYSIS_PAGE_SOURCEFILES_H

#include "ipu/analysis/page/Page.h"
#include <set>

namespace ipu {

/// The source files in which a page names a place.
class SourceFiles {
public:
  void add(const SourceLocation &Place);

  /// Reads them. In place of one that is lost, too large, or not what was
  /// compiled, it has the reason.
  llvm::json::Array toJSON(Device &Dev, const PageRequest &Request) const;

private:
  /// The functions that are named, by the path of their file.
  std::map<std::string, std::set<std::string>> Files;
};

} // namespace ipu

#endif // IPU_ANALYSIS_PAGE_SOURCEFILES_H
