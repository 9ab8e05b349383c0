//===-- Link.h ------------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_HOST_LINK_H
#define IPU_HOST_LINK_H

// What a tile's process on the Cpu device says to ipu-run. This is C.

#include <stdint.h>

/// Holds the tile's number, the device's tiles, the tiles in an IPU and the
/// descriptor of a socket, with spaces between.
#define IPU_HOST_VARIABLE "IPU_HOST_TILE"

enum IpuHostWait { IPU_HOST_SYNC, IPU_HOST_EXCHANGE, IPU_HOST_GLOBAL_EXCHANGE };

/// The bytes that the tile offers follow it. Once the wait is over, the answer
/// is one byte and then the offer of Source.
struct IpuHostRequest {
  uint32_t Wait;
  uint32_t Source;
  uint64_t Bytes;
};

#endif // IPU_HOST_LINK_H
