//===-- vertex.c ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Runs one vertex, as the whole of a program.

#include "Runtime.h"
#include "VertexStart.h"
#include <string.h>
#include <unistd.h>

/// \p failure is the message for a false status, or null if there is no status.
int __ipu_run_vertex(void *entry, void *state, enum VertexStart start,
                     const char *failure) {
  if (__ipu_flush)
    __ipu_flush(0);
  unsigned status =
      start == ON_SUPERVISOR
          ? ((unsigned (*)(void *))entry)(state)
          : __ipu_launch_vertex(entry, state, start == ON_ALL_WORKERS);
  __ipu_wait_for_workers();
  __ipu_finish_workers();
  if (!failure || status)
    return 0;
  _doSyscall(SYSCALL_WRITE, STDERR_FILENO, (unsigned)failure, strlen(failure));
  return 1;
}
