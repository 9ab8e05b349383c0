//===-- Server.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_REMOTE_SERVER_H
#define IPU_ACCESS_REMOTE_SERVER_H

#include "ipu/access/remote/DevicePool.h"
#include "ipu/access/remote/ServerAddress.h"
#include "ipu/access/remote/Token.h"

namespace ipu {

/// Serves a pool of devices over gRPC, on threads of its own, until it is
/// destroyed.
class Server {
public:
  struct Options {
    /// Port 0 picks a free one.
    ServerAddress Address;
    /// In PEM. Without them, the address must be a loopback one.
    std::string Certificate, Key;
    /// Hears, on any thread, of each client that comes, goes or is refused.
    std::function<void(llvm::StringRef Message)> Report = [](llvm::StringRef) {
    };

    llvm::Error check() const;
  };

  static llvm::Expected<std::unique_ptr<Server>>
  start(DevicePool &Pool, Token TheToken, Options Wanted);

  virtual ~Server() = default;

  virtual const ServerAddress &address() const = 0;
};

} // namespace ipu

#endif // IPU_ACCESS_REMOTE_SERVER_H
