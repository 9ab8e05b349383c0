//===-- Printable.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SUPPORT_PRINTABLE_H
#define IPU_SUPPORT_PRINTABLE_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace ipu {

/// Makes a tile's text safe for a terminal and for JSON. Control characters
/// other than tab, marks that reorder or hide text, and bytes that are not
/// UTF-8 become `\x1b` and the like.
std::string printable(llvm::StringRef Text);

/// Whether printable() would change a character, and not only stray bytes.
bool hasControls(llvm::StringRef Text);

/// Writes the same characters as `\u009b`, in JSON that is on one line.
std::string printableJSON(llvm::StringRef JSON);

/// Makes lines printable, however they are split between writes. CR LF becomes
/// LF, and a byte order mark is left out.
class TerminalFilter {
public:
  /// With \p KeepStyles, it passes what colours or redraws the present line,
  /// and ends any colour with its line.
  std::string filter(llvm::StringRef Bytes, bool KeepStyles = false);

  /// Returns what was waiting for the rest of a character.
  std::string finish();

private:
  std::string Pending;
  bool IsStyled = false;
};

/// As printable(), for a whole text of several lines.
std::string printableLines(llvm::StringRef Text);

} // namespace ipu

#endif // IPU_SUPPORT_PRINTABLE_H
