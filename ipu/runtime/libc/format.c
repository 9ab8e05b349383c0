//===-- format.c ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// newlib builds its 14 KiB formatter a second time for strings. The one for
// files can write to a string too, and code space is scarce.

#include <stdio.h>
#include <stdlib.h>

enum { FIRST_SIZE = 64 };

int _svfprintf_r(struct _reent *reent, FILE *string, const char *format,
                 __VALIST arguments) {
  // asprintf starts with no buffer, and _vfprintf_r would take it for a file.
  if ((string->_flags & __SMBF) && !string->_bf._base) {
    string->_bf._size = FIRST_SIZE;
    string->_bf._base = string->_p = _malloc_r(reent, FIRST_SIZE);
    if (!string->_p)
      return EOF;
  }
  return _vfprintf_r(reent, string, format, arguments);
}
