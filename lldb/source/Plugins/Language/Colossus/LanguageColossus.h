//===-- LanguageColossus.h --------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_LANGUAGE_COLOSSUS_LANGUAGECOLOSSUS_H
#define LLDB_SOURCE_PLUGINS_LANGUAGE_COLOSSUS_LANGUAGECOLOSSUS_H

namespace lldb_private {

/// Shows the numbers in libc++'s containers on one line, through the formatters
/// of the category `containers`.
class LanguageColossus {
public:
  static void Initialize();
  static void Terminate() {}
};

} // namespace lldb_private

#endif // LLDB_SOURCE_PLUGINS_LANGUAGE_COLOSSUS_LANGUAGECOLOSSUS_H
