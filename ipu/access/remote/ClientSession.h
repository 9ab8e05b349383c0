//===-- ClientSession.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_REMOTE_CLIENTSESSION_H
#define IPU_ACCESS_REMOTE_CLIENTSESSION_H

#include "ipu/access/remote/DevicePool.h"
#include "ipu/access/remote/HostRelay.h"
#include "ipu/access/remote/Wire.h"
#include "llvm/ADT/StringMap.h"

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
  llvm::Error welcome(const wire::Hello &Hello, wire::Welcome &Welcome);
  llvm::Error perform(const wire::Call &Call, WireReader &Reader,
                      wire::Result &Result);
  llvm::Error advance(const wire::Call::Advance &Limits, wire::Result &Result);
  llvm::Error runEpochs(const wire::Call::Advance &Limits,
                        wire::Result &Result);
  llvm::Expected<std::shared_ptr<const Image>>
  shareImage(const wire::Program &Program);
  void log(llvm::StringRef Line);
  llvm::Error addNews(wire::Reply &Reply);

  DevicePool &Pool;
  const std::string Client;
  DevicePool::Lease Dev;
  /// The tiles that the client has done more than read.
  TileSet Touched;
  bool HasLeft = false;
  /// Null unless the client has a host program.
  std::shared_ptr<HostRelay> Relay;
  std::vector<TileStatus> Sent;
  std::vector<std::string> LogLines;
  size_t LogBytes = 0;
  /// By name, so that tiles which are loaded one by one share their code.
  llvm::StringMap<std::weak_ptr<const Image>> Images;
};

} // namespace ipu

#endif // IPU_ACCESS_REMOTE_CLIENTSESSION_H
