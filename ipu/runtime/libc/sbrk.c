//===-- sbrk.c ------------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"
#include <stddef.h>

void *sbrk(ptrdiff_t increment) {
  static char *end = __heap_start;
  if (increment > __heap_end - end || increment < __heap_start - end)
    return (void *)-1;
  end += increment;
  return end - increment;
}
