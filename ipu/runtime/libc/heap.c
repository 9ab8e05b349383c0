//===-- heap.c ------------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// What newlib's malloc needs, and the parts of it that newlib leaves out.

#include "Runtime.h"
#include <errno.h>
#include <malloc.h>
#include <reent.h>
#include <stdlib.h>
#include <string.h>

static struct Lock heap_lock;

void __malloc_lock(struct _reent *reent) { __ipu_lock(&heap_lock); }

void __malloc_unlock(struct _reent *reent) { __ipu_unlock(&heap_lock); }

// Unlike newlib's, this checks the product.
void *_calloc_r(struct _reent *reent, size_t count, size_t size) {
  size_t bytes;
  if (__builtin_mul_overflow(count, size, &bytes)) {
    reent->_errno = ENOMEM;
    return NULL;
  }
  void *block = _malloc_r(reent, bytes);
  return block ? memset(block, 0, bytes) : NULL;
}

int posix_memalign(void **result, size_t alignment, size_t size) {
  if (alignment == 0 || (alignment & (alignment - 1)))
    return EINVAL;
  // newlib's memalign would add these two without a check.
  size_t heap = __heap_end - __heap_start;
  void *block =
      size < heap && alignment < heap ? memalign(alignment, size) : NULL;
  if (!block)
    return ENOMEM;
  *result = block;
  return 0;
}
