//===-- ExpressionTokens.cpp ----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ExpressionTokens.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Lex/Lexer.h"

using namespace lldb_private;
using llvm::StringRef;

std::vector<StringRef> colossus::Tokenize(const std::string &source) {
  clang::LangOptions language;
  language.CPlusPlus = language.CPlusPlus11 = language.LineComment = true;
  clang::Lexer lexer({}, language, source.data(), source.data(),
                     source.data() + source.size());
  std::vector<StringRef> tokens;
  for (clang::Token token;
       lexer.LexFromRawLexer(token), token.isNot(clang::tok::eof);)
    tokens.emplace_back(lexer.getBufferLocation() - token.getLength(),
                        token.getLength());
  return tokens;
}

bool colossus::IsName(StringRef token) {
  return clang::isValidAsciiIdentifier(token);
}

bool colossus::IsTypeName(StringRef token) {
  return token.ends_with("_t") ||
         llvm::is_contained({"auto", "bool", "char", "short", "int", "long",
                             "unsigned", "half", "__fp16", "float", "double"},
                            token);
}

llvm::StringSet<> colossus::FindDeclared(llvm::ArrayRef<StringRef> tokens) {
  llvm::StringSet<> declared;
  bool after_type = false;
  for (StringRef token : tokens) {
    if (after_type && IsName(token) && !IsTypeName(token))
      declared.insert(token);
    after_type =
        IsTypeName(token) || (after_type && (token == "*" || token == "&"));
  }
  return declared;
}
