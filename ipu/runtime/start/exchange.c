//===-- exchange.c --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"
#include <ipu.h>
#include <stdint.h>

/// Returns the number of bytes that arrived. `source` counts within the IPU.
size_t __ipu_transfer(void *to, unsigned source, const void *from,
                      size_t words);

void ipu_exchange(void *to, unsigned source_tile, const void *from,
                  size_t bytes) {
  if (__ipu_context() != 0)
    __ipu_abort("ipu_exchange" NEEDS_SUPERVISOR);
  unsigned per_ipu = __ipu_tile.per_ipu;
  if (source_tile >= __ipu_tile.count)
    __ipu_abort("ipu_exchange: the device has no such source tile");
  if (source_tile / per_ipu != __ipu_tile.id / per_ipu)
    __ipu_abort("ipu_exchange: the source tile is on another IPU");
  if (bytes % 4)
    __ipu_abort("ipu_exchange: the size must be a multiple of 4 bytes");
  if ((uintptr_t)to % 4 || (uintptr_t)from % 4)
    __ipu_abort("ipu_exchange: the buffers must be aligned to 4 bytes");
  if ((uintptr_t)to - (uintptr_t)from < bytes ||
      (uintptr_t)from - (uintptr_t)to < bytes)
    __ipu_abort("ipu_exchange: the buffers overlap");

  if (__ipu_transfer(to, source_tile % per_ipu, from, bytes / 4) != bytes)
    __ipu_abort("ipu_exchange: the source tile did not offer the same number "
                "of bytes");
}
