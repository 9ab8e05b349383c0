//===-- abi.c -------------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The calls that compiled C++ makes when exceptions and RTTI are off.

#include "Runtime.h"

void *__dso_handle;

void __cxa_pure_virtual(void) {
  __ipu_abort("a pure virtual function was called");
}

void __cxa_deleted_virtual(void) {
  __ipu_abort("a deleted virtual function was called");
}

// A function's static is constructed by the first context to reach it, while
// the others wait. The low byte of its guard says that this has happened.
static struct Lock statics_lock;

int __cxa_guard_acquire(_Atomic unsigned *guard) {
  __ipu_lock(&statics_lock);
  if (!*guard)
    return 1;
  __ipu_unlock(&statics_lock);
  return 0;
}

void __cxa_guard_release(_Atomic unsigned *guard) {
  *guard = 1;
  __ipu_unlock(&statics_lock);
}
