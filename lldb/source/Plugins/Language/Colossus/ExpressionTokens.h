//===-- ExpressionTokens.h --------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_LANGUAGE_COLOSSUS_EXPRESSIONTOKENS_H
#define LLDB_SOURCE_PLUGINS_LANGUAGE_COLOSSUS_EXPRESSIONTOKENS_H

#include "llvm/ADT/StringSet.h"
#include <vector>

namespace lldb_private::colossus {

/// The tokens of \p source, which they point into.
std::vector<llvm::StringRef> Tokenize(const std::string &source);

bool IsName(llvm::StringRef token);
/// Knows the built-in types, and goes by the spelling of others.
bool IsTypeName(llvm::StringRef token);
inline bool IsAccess(llvm::StringRef token) {
  return token == "." || token == "->";
}

/// The variables that an expression itself declares.
llvm::StringSet<> FindDeclared(llvm::ArrayRef<llvm::StringRef> tokens);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_LANGUAGE_COLOSSUS_EXPRESSIONTOKENS_H
