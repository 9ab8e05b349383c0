//===-- time.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_MACHINE_TIME_H
#define IPU_RUNTIME_INCLUDE_MACHINE_TIME_H

// What C17 and POSIX add to newlib's <time.h>.

#include <sys/cdefs.h>

#define _CLOCKS_PER_SEC_ 1000000
#define TIME_UTC 1

__BEGIN_DECLS
struct timespec;
int timespec_get(struct timespec *, int);
__END_DECLS

#endif // IPU_RUNTIME_INCLUDE_MACHINE_TIME_H
