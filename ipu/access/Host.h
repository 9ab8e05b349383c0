//===-- Host.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A program on the host that talks to running tiles, through a pipe of bytes in
// each direction. A tile's ends are the system calls of "ipu/arch/HostCalls.h".

#ifndef IPU_ACCESS_HOST_H
#define IPU_ACCESS_HOST_H

#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace ipu {

/// The next bytes of a pipe. Where one message ends means nothing.
struct HostMessage {
  unsigned Tile;
  std::string Bytes;
};

class Host {
public:
  struct Reply {
    std::vector<HostMessage> ToTiles;
    /// The host is busy, and may answer later.
    bool HasMore = false;
  };

  virtual ~Host();

  /// Takes what the tiles have sent since the last call. If \p Stalled, no tile
  /// can go further without the host, and it may block for up to 50 ms. It may
  /// make any call to the device but advance().
  virtual llvm::Expected<Reply> serve(std::vector<HostMessage> FromTiles,
                                      bool Stalled) = 0;
};

} // namespace ipu

#endif // IPU_ACCESS_HOST_H
