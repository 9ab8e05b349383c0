//===-- reserve.c ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// newlib converts floats to and from text with big integers, which it allocates
// and never frees. A program that has used up the heap can still say so.

#include <malloc.h>
#include <stdlib.h>

void *__ipu_calloc_or_reserve(struct _reent *reent, size_t count, size_t size) {
  void *block = _calloc_r(reent, count, size);
  if (block)
    return block;

  static unsigned reserve[512], used;
  size_t words = (count * size + sizeof *reserve - 1) / sizeof *reserve;
  __malloc_lock(reent);
  if (words <= sizeof reserve / sizeof *reserve - used) {
    block = &reserve[used];
    used += words;
  }
  __malloc_unlock(reent);
  return block;
}
