//===-- Channel.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_REMOTE_CHANNEL_H
#define IPU_ACCESS_REMOTE_CHANNEL_H

#include "ipu/access/remote/ServerAddress.h"
#include <memory>

namespace ipu {

namespace wire {
class Reply;
class Request;
} // namespace wire

/// A client's stream to a server. Calls must not overlap, and after an error it
/// is of no more use.
class Channel {
public:
  /// Uses the user's token, and TLS unless the server is on this machine and
  /// $IPU_CA_FILE is unset. The first exchange finds out whether it is there.
  static llvm::Expected<std::unique_ptr<Channel>>
  open(const ServerAddress &Address);

  virtual ~Channel() = default;

  /// One round trip.
  virtual llvm::Error exchange(const wire::Request &Request,
                               wire::Reply &Reply) = 0;

  /// Fails if the server is known to have gone. It never waits for it.
  virtual llvm::Error check() = 0;
};

} // namespace ipu

#endif // IPU_ACCESS_REMOTE_CHANNEL_H
