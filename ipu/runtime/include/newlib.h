//===-- newlib.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// How newlib is configured. Its own headers include this one first.

#ifndef IPU_RUNTIME_INCLUDE_NEWLIB_H
#define IPU_RUNTIME_INCLUDE_NEWLIB_H

#include <_newlib_version.h>

// Each context has its own errno and streams; __getreent finds them.
#define __DYNAMIC_REENT__
#define _REENT_GLOBAL_ATEXIT
#define _ATEXIT_DYNAMIC_ALLOC 1

#define _WANT_IO_C99_FORMATS 1
#define _WANT_IO_LONG_LONG 1
#define _WANT_IO_POS_ARGS 1
#define _FVWRITE_IN_STREAMIO 1
#define _UNBUF_STREAM_OPT 1
#define _WIDE_ORIENT 1
#define _MB_LEN_MAX 1

#define _HAVE_LONG_DOUBLE 1
#define _LDBL_EQ_DBL 1
#define HAVE_INITFINI_ARRAY 1
#define _HAVE_INITFINI_ARRAY 1

// A maths function reports an error only by returning NaN or an infinity.
#define math_errhandling 0

// A jmp_buf holds $m7-$m11, $a6 and $a7.
#define _JBLEN 7

#endif // IPU_RUNTIME_INCLUDE_NEWLIB_H
