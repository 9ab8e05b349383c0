//===-- reent.c -----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Each context has its own errno and standard streams, so they need no lock.

#include "Runtime.h"
#include <reent.h>

#if __NEWLIB__ >= 4
// newlib 4 has one set of streams for all, which here is main's. Its own
// definition would bring stdio into every program that has an errno.
__FILE __sf[3];

static void assign_streams(struct _reent *reent, unsigned worker) {
  static __FILE streams[NUM_WORKERS][3];
  reent->_stdin = &streams[worker][0];
  reent->_stdout = &streams[worker][1];
  reent->_stderr = &streams[worker][2];
}
#else
static void assign_streams(struct _reent *reent, unsigned worker) {}
#endif

struct _reent *__ipu_reent(unsigned context) {
  if (context == __ipu_main_context)
    return _GLOBAL_REENT;
  static struct _reent workers[NUM_WORKERS];
  struct _reent *reent = &workers[context - 1];
  if (!reent->_stdin) {
    _REENT_INIT_PTR_ZEROED(reent);
    assign_streams(reent, context - 1);
  }
  return reent;
}

struct _reent *__getreent(void) { return __ipu_reent(__ipu_context()); }
