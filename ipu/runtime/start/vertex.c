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

static void complain(const char *text) {
  _doSyscall(SYSCALL_WRITE, STDERR_FILENO, (unsigned)text, strlen(text));
}

int __ipu_run_vertex(void *entry, void *state, enum VertexStart start,
                     const char *failure) {
  if (__ipu_flush)
    __ipu_flush(0);
  bool status = true;
  if (start == ON_ONE_WORKER || start == ON_ALL_WORKERS)
    status = __ipu_launch_vertex(entry, state, start == ON_ALL_WORKERS);
  else if (start == ON_SUPERVISOR)
    status = ((bool (*)(void *))entry)(state);
  else
    ((void (*)(void *))entry)(state);
  __ipu_wait_for_workers();
  __ipu_finish_workers();
  if (!status)
    complain(failure);
  return !status;
}
