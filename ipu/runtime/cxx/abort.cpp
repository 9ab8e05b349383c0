//===-- abort.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Where libc++ would throw, it stops the tile with the exception's message.

#include "Runtime.h"
#include <__verbose_abort>
#include <stdarg.h>
#include <stdio.h>

void std::__libcpp_verbose_abort(const char *format, ...) {
  char message[256];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  __ipu_abort(message);
}
