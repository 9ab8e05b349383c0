//===-- ServerAddress.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_REMOTE_SERVERADDRESS_H
#define IPU_ACCESS_REMOTE_SERVERADDRESS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace ipu {

/// Where an ipu-server listens.
struct ServerAddress {
  static constexpr uint16_t DefaultPort = 7121;

  /// A name, or an address without brackets.
  std::string Host = "127.0.0.1";
  uint16_t Port = DefaultPort;

  /// Reads `HOST[:PORT]`. An IPv6 address is in brackets.
  static llvm::Expected<ServerAddress> parse(llvm::StringRef Text);

  /// The form that parse() reads.
  std::string str() const;

  /// Whether it is sure to be this machine, without asking a name server.
  bool isLoopback() const;
};

} // namespace ipu

#endif // IPU_ACCESS_REMOTE_SERVERADDRESS_H
