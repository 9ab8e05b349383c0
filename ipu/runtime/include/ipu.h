//===-- ipu.h ---------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// What a tile program can ask of its IPU.

#ifndef IPU_RUNTIME_INCLUDE_IPU_H
#define IPU_RUNTIME_INCLUDE_IPU_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define __IPU_STRING(x) #x
#define __IPU_NUMBERED(name, n) name "." __IPU_STRING(n)

/// Places a variable in the interleaved region. Each gets a section of its own,
/// since one section cannot hold both constants and variables.
#define IPU_INTERLEAVED                                                        \
  __attribute__((section(__IPU_NUMBERED(".interleaved", __COUNTER__)),         \
                 aligned(16)))

/// Marks a function as worker code, which has the floating-point unit.
#ifdef __IPU__
#define IPU_WORKER __attribute__((target("worker")))
#else
#define IPU_WORKER
#endif

/// This tile's number, counted across IPUs.
unsigned ipu_tile_id(void);
/// The number of tiles in the device.
unsigned ipu_tile_count(void);
/// The calling worker's number, from 0 to 5. Aborts on the supervisor.
unsigned ipu_worker_id(void);
/// This tile's cycle counter.
unsigned long long ipu_cycles(void);

/// Calls `kernel(argument)` on all six workers, and returns when all have
/// ended. Aborts on a worker.
void ipu_run_all(void (*kernel)(void *), void *argument);
/// Waits until every tile of the device has called it. Aborts on a worker.
void ipu_sync(void);

/// Offers the `bytes` at `from`, and receives the offer of `source_tile` in
/// `to`. Every tile of an IPU calls this together, on its supervisor, with the
/// same size. The buffers are whole, aligned words and do not overlap, and the
/// source is on the same IPU. Aborts otherwise.
void ipu_exchange(void *to, unsigned source_tile, const void *from,
                  size_t bytes);

/// As `ipu_exchange`, but every tile of the device calls it, and the source may
/// be on any IPU.
void ipu_global_exchange(void *to, unsigned source_tile, const void *from,
                         size_t bytes);

#ifdef __cplusplus
}
#endif

#endif // IPU_RUNTIME_INCLUDE_IPU_H
