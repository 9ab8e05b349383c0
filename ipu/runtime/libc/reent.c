//===-- reent.c -----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Each context has its own errno and standard streams, so they need no lock.

#include "Runtime.h"
#include <reent.h>

struct _reent *__ipu_reent(unsigned context) {
  if (context == __ipu_main_context)
    return _GLOBAL_REENT;
  static struct _reent workers[NUM_WORKERS];
  struct _reent *reent = &workers[context - 1];
  if (!reent->_stdin)
    _REENT_INIT_PTR_ZEROED(reent);
  return reent;
}

struct _reent *__getreent(void) { return __ipu_reent(__ipu_context()); }
