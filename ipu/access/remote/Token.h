//===-- Token.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_REMOTE_TOKEN_H
#define IPU_ACCESS_REMOTE_TOKEN_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace ipu {

/// The secret that a client must share with its server.
struct Token {
  /// $IPU_TOKEN_FILE, or else a file in the user's configuration folder.
  std::string Path;
  std::string Secret;

  static llvm::Expected<Token> read();

  /// As read(), but first makes a private, random one if there is no file.
  static llvm::Expected<Token> readOrCreate();

  /// The time that this takes says nothing about the secret.
  bool matches(llvm::StringRef Offered) const;
};

} // namespace ipu

#endif // IPU_ACCESS_REMOTE_TOKEN_H
