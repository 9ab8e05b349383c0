//===-- Follower.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_POD_FOLLOWER_H
#define IPU_ACCESS_POD_FOLLOWER_H

#include "ipu/access/pod/Pod.pb.h"
#include "ipu/access/remote/LocalConversation.h"
#include <map>

namespace ipu {

/// One rank's shares of the pod's devices. Rank 0 has one too.
class Follower {
public:
  /// \p Threads is for a device that names no number.
  Follower(Ranks &Team, unsigned Threads) : Team(Team), Threads(Threads) {}

  static pod::Order::Open describe(const DeviceSpec &Spec);

  pod::Answer obey(const pod::Order &Order);
  /// Takes orders from rank 0, until that quits.
  void follow();

private:
  struct Share {
    std::unique_ptr<LocalDevice> Dev;
    std::unique_ptr<Conversation> Talk;
  };

  llvm::Error open(const pod::Order::Open &Order, Share &Into);
  llvm::Error perform(const pod::Order &Order, wire::Reply &Reply);

  Ranks &Team;
  const unsigned Threads;
  std::map<unsigned, Share> Devices;
};

} // namespace ipu

#endif // IPU_ACCESS_POD_FOLLOWER_H
