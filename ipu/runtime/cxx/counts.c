//===-- counts.c ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The reference counts of std::shared_ptr, which workers may share. A tile has
// no atomic read-modify-write, so they take a lock.

#include "Runtime.h"

static struct Lock counts_lock;

/// Returns the new count.
long __ipu_count_add(_Atomic long *count, long step) {
  __ipu_lock(&counts_lock);
  long sum = *count + step;
  *count = sum;
  __ipu_unlock(&counts_lock);
  return sum;
}

/// Adds an owner, unless the last has gone, which leaves a count of -1.
bool __ipu_count_retain(_Atomic long *count) {
  __ipu_lock(&counts_lock);
  long old = *count;
  if (old != -1)
    *count = old + 1;
  __ipu_unlock(&counts_lock);
  return old != -1;
}
