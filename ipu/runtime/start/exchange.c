//===-- exchange.c --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"
#include <ipu.h>
#include <stdint.h>

/// These return the number of bytes that arrived. `mux` is for $INCOMING_MUX.
size_t __ipu_transfer(void *to, unsigned mux, const void *from, size_t words);
size_t __ipu_global_transfer(void *to, unsigned mux, const void *from,
                             size_t words);

#define MUX_DISTANCE_SHIFT 16

#define CHECK_SOURCE(name)                                                     \
  if (__ipu_context() != 0)                                                    \
    __ipu_abort(name NEEDS_SUPERVISOR);                                        \
  if (source_tile >= __ipu_tile.count)                                         \
  __ipu_abort(name ": the device has no such source tile")

#define CHECK_BUFFERS(name)                                                    \
  if (bytes % 4)                                                               \
    __ipu_abort(name ": the size must be a multiple of 4 bytes");              \
  if ((uintptr_t)to % 4 || (uintptr_t)from % 4)                                \
    __ipu_abort(name ": the buffers must be aligned to 4 bytes");              \
  if ((uintptr_t)to - (uintptr_t)from < bytes ||                               \
      (uintptr_t)from - (uintptr_t)to < bytes)                                 \
  __ipu_abort(name ": the buffers overlap")

#define UNEQUAL ": the source tile did not offer the same number of bytes"

void ipu_exchange(void *to, unsigned source_tile, const void *from,
                  size_t bytes) {
  CHECK_SOURCE("ipu_exchange");
  unsigned per_ipu = __ipu_tile.per_ipu;
  if (source_tile / per_ipu != __ipu_tile.id / per_ipu)
    __ipu_abort("ipu_exchange: the source tile is on another IPU");
  CHECK_BUFFERS("ipu_exchange");
  if (__ipu_transfer(to, source_tile % per_ipu, from, bytes / 4) != bytes)
    __ipu_abort("ipu_exchange" UNEQUAL);
}

void ipu_global_exchange(void *to, unsigned source_tile, const void *from,
                         size_t bytes) {
  CHECK_SOURCE("ipu_global_exchange");
  CHECK_BUFFERS("ipu_global_exchange");
  unsigned per_ipu = __ipu_tile.per_ipu;
  // The distance wraps round the device.
  unsigned distance =
      (source_tile + __ipu_tile.count) / per_ipu - __ipu_tile.id / per_ipu;
  unsigned mux = distance << MUX_DISTANCE_SHIFT | source_tile % per_ipu;
  if (__ipu_global_transfer(to, mux, from, bytes / 4) != bytes)
    __ipu_abort("ipu_global_exchange" UNEQUAL);
}
