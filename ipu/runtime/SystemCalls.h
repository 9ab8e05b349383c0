//===-- SystemCalls.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The host's services, in the order of ipu::SystemCall. The numbers are chosen.

#ifndef IPU_RUNTIME_SYSTEMCALLS_H
#define IPU_RUNTIME_SYSTEMCALLS_H

#define SYSCALL_EXIT 0
#define SYSCALL_WRITE 1
#define SYSCALL_GET_ARGS 2
#define SYSCALL_STACK_OVERFLOW 3
#define SYSCALL_GET_TILE 4
#define SYSCALL_ABORT 5
#define SYSCALL_HOST_SEND 6
#define SYSCALL_HOST_RECEIVE 7

#endif // IPU_RUNTIME_SYSTEMCALLS_H
