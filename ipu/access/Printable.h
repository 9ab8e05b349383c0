//===-- Printable.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_PRINTABLE_H
#define IPU_ACCESS_PRINTABLE_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace ipu {

/// Makes a tile's text safe for a terminal and for JSON: control characters
/// other than tab, and bytes that are not UTF-8, become `\x1b` and the like.
std::string printable(llvm::StringRef Text);

} // namespace ipu

#endif // IPU_ACCESS_PRINTABLE_H
