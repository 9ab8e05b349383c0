//===-- ipu.c -------------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"
#include <ipu.h>
#include <stdlib.h>
#include <unistd.h>

unsigned ipu_tile_id(void) { return __ipu_tile.id; }

unsigned ipu_tile_count(void) { return __ipu_tile.count; }

unsigned ipu_worker_id(void) {
  unsigned context = __ipu_context();
  if (context == 0)
    __ipu_abort("ipu_worker_id was called on the supervisor");
  return context - 1;
}

// It is inlined here, so that a launch takes no more cycles for being shared.
__attribute__((always_inline)) void __ipu_finish_workers(void) {
  if (__ipu_exit_request == EXIT_AT_ONCE)
    _exit(__ipu_exit_status);
  if (__ipu_flush)
    for (unsigned context = 1; context != NUM_CONTEXTS; ++context)
      __ipu_flush(context);

  if (__ipu_exit_request == EXIT_NORMALLY) {
    // A handler that exit calls may start workers again.
    __ipu_exit_request = EXIT_NOT_ASKED;
    exit(__ipu_exit_status);
  }
}

void ipu_run_all(void (*kernel)(void *), void *argument) {
  if (__ipu_context() != 0)
    __ipu_abort("ipu_run_all" NEEDS_SUPERVISOR);

  // Unfinished lines come out in the order that the program made them.
  if (__ipu_flush)
    __ipu_flush(0);
  __ipu_launch(&(struct Launch){kernel, argument});
  __ipu_finish_workers();
}

void ipu_sync(void) {
  if (__ipu_context() != 0)
    __ipu_abort("ipu_sync" NEEDS_SUPERVISOR);
  __ipu_barrier();
}
