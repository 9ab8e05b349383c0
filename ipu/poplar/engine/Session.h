//===-- Session.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_ENGINE_SESSION_H
#define IPU_POPLAR_ENGINE_SESSION_H

#include "ipu/poplar/link/Link.pb.h"
#include "ipu/poplar/link/Socket.h"
#include "llvm/ADT/DenseMap.h"

namespace poplar::core {

/// Notes a trace point, for the profile of any graph that is loaded.
void addMark(std::string Name, bool Begins);

/// A graph that is loaded on a device, and the pipes to and from its tiles.
///
/// The device is in another process: ipu-run or the debugger if one of them
/// started this program, and otherwise a runner of its own.
class Session {
public:
  explicit Session(ipu::link::Load Graph);
  ~Session();

  bool isOver() const { return IsOver; }
  /// Makes the tiles exit, or stops them if they are in a run.
  void close();
  /// The same for another owner of the device. The engine may yet report.
  void displace();

  /// Adds to what goes to \p Tile. The caller fills it in at once.
  char *send(unsigned Tile, size_t Size);
  /// Runs the tiles until those bytes are there, which last until the next
  /// call. Throws the diagnosis if they never will be.
  llvm::StringRef receive(unsigned Tile, size_t Size);
  /// The tiles whose bytes have come and have not been taken, in order.
  std::vector<unsigned> findUnread() const;
  /// Says that the tiles are between runs.
  void rest() { request(ipu::link::Request::REST); }
  ipu::link::Reply getProfile();
  /// The profile as it was when the graph was displaced.
  std::optional<ipu::link::Reply> LastProfile;

private:
  struct Inbox {
    std::string Bytes;
    size_t Taken = 0;
  };

  void request(ipu::link::Request::Kind Kind);
  ipu::link::Reply awaitReply();

  std::optional<ipu::Socket> Link;
  /// 0 if the link was inherited.
  pid_t Runner = 0;
  /// A forked copy of the program must leave the graph alone.
  const pid_t Owner;
  bool IsOver = false;
  ipu::link::Request Next;
  size_t PendingBytes = 0;
  llvm::DenseMap<unsigned, Inbox> Inboxes;
};

} // namespace poplar::core

#endif // IPU_POPLAR_ENGINE_SESSION_H
