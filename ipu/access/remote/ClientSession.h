//===-- ClientSession.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_REMOTE_CLIENTSESSION_H
#define IPU_ACCESS_REMOTE_CLIENTSESSION_H

#include "ipu/access/remote/DevicePool.h"
#include "ipu/access/remote/Wire.h"

namespace ipu {

/// A server's side of one client's stream. When it ends, for whatever reason,
/// the client's breaks are removed and the device is free. The tiles that it
/// had stopped run on if it said that it was leaving.
class ClientSession {
public:
  ClientSession(DevicePool &Pool, std::string Client)
      : Pool(Pool), Client(std::move(Client)) {}
  ~ClientSession();

  /// An error ends the conversation. A call that is refused is not one.
  llvm::Error answer(const wire::Request &Request, wire::Reply &Reply);

  /// Whether the client has a device, and has not said that it is leaving.
  bool holdsDevice() const { return Dev && !HasLeft; }

private:
  llvm::Error welcome(const wire::Hello &Hello, wire::Reply &Reply);

  DevicePool &Pool;
  const std::string Client;
  DevicePool::Lease Dev;
  std::unique_ptr<Conversation> Talk;
  bool HasLeft = false;
};

} // namespace ipu

#endif // IPU_ACCESS_REMOTE_CLIENTSESSION_H
