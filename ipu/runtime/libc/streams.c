//===-- streams.c ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A context writes each line with one system call, so lines never mix.

#include "Runtime.h"
#include <reent.h>
#include <stdio.h>

// The build gives newlib's own __sinit this name.
void __newlib_sinit(struct _reent *reent);
int _fwalk_reent(struct _reent *reent, int (*visit)(struct _reent *, FILE *));

void __sinit(struct _reent *reent) {
  if (reent->__sdidinit)
    return;
  __newlib_sinit(reent);
  reent->_stderr->_flags ^= __SNBF | __SLBF;
}

void __ipu_flush(unsigned context) {
  struct _reent *reent = __ipu_reent(context);
  if (reent->__sdidinit)
    _fwalk_reent(reent, _fflush_r);
}
