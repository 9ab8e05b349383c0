//===-- HostRelay.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_REMOTE_HOSTRELAY_H
#define IPU_ACCESS_REMOTE_HOSTRELAY_H

#include "ipu/access/Host.h"
#include "ipu/access/remote/Wire.h"
#include <deque>

namespace ipu {

/// Stands for a client's host on a server, and keeps what the tiles send until
/// a reply takes it.
class HostRelay final : public Host {
public:
  llvm::Expected<Reply> serve(std::vector<HostMessage> FromTiles,
                              bool Stalled) override;

  void willAdvance() { IsDue = false; }
  /// Whether it has enough for a reply, so that no tile should run.
  bool isFull() const;
  /// Moves as much as one reply should hold into \p Result.
  void report(wire::Result &Result);

private:
  std::deque<HostMessage> Backlog;
  size_t Bytes = 0;
  /// Whether the latest epoch has called the host, and with what.
  bool IsDue = false, IsStalled = false;
};

} // namespace ipu

#endif // IPU_ACCESS_REMOTE_HOSTRELAY_H
