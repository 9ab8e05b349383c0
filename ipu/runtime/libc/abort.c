//===-- abort.c -----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Failures stop the tile with their reason, and need neither stdio nor a heap.

#include "Runtime.h"
#include <assert.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

// It is null unless the program uses signals.
#pragma weak raise

void abort(void) {
  if (raise)
    raise(SIGABRT);
  __ipu_abort(NULL);
}

void __assert_func(const char *file, int line, const char *function,
                   const char *condition) {
  char number[12];
  const char *parts[] = {"assertion failed: ",
                         condition,
                         ", at ",
                         file,
                         ":",
                         __utoa(line, number, 10),
                         function ? " in " : "",
                         function ? function : ""};
  char message[512];
  message[0] = '\0';
  for (unsigned i = 0; i != sizeof parts / sizeof *parts; ++i)
    strlcat(message, parts[i], sizeof message);
  __ipu_abort(message);
}

// For -fstack-protector. A string function cannot copy this guard.
unsigned __stack_chk_guard = 0xff0a0000;

void __stack_chk_fail(void) { __ipu_abort("stack smashing detected"); }

// For _FORTIFY_SOURCE.
void __chk_fail(void) { __ipu_abort("buffer overflow detected"); }
