//===-- main.c ------------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A program's life around main: arguments, constructors and the ways to end.

#include "Runtime.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv, char **envp);
void __libc_init_array(void);
void __libc_fini_array(void);
__attribute__((weak)) void __call_exitprocs(int status, void *library);

unsigned __ipu_main_context;
_Atomic enum ExitRequest __ipu_exit_request;
_Atomic int __ipu_exit_status;

// The host writes the pointers, a null one, and then the strings.
static char **get_arguments(int *count) {
  static char *few[64];
  *count = _doSyscall(SYSCALL_GET_ARGS, (unsigned)few, sizeof few, 0);
  if (*count >= 0)
    return few;

  char **many = sbrk(0);
  *count = _doSyscall(SYSCALL_GET_ARGS, (unsigned)many,
                      __heap_end - (char *)many, 0);
  if (*count <= 0)
    __ipu_abort("the program's arguments do not fit in the heap");
  char *last = many[*count - 1];
  sbrk((last + strlen(last) + 1 - (char *)many + 7) & ~7);
  return many;
}

_Noreturn void __ipu_run_main(void) {
  __ipu_main_context = __ipu_context();
  int argc;
  char **argv = get_arguments(&argc);
  __libc_init_array();
  exit(main(argc, argv, &argv[argc]));
}

static _Noreturn void end_worker(enum ExitRequest request, int status) {
  // Of workers that all end the program, one that failed has the last word.
  if (status != 0)
    __ipu_exit_status = status;
  __ipu_exit_request = request;
  __ipu_end_worker();
}

void exit(int status) {
  // A kernel leaves the rest to ipu_run_all, so that it happens once.
  if (__ipu_context() != __ipu_main_context)
    end_worker(EXIT_NORMALLY, status);

  if (__call_exitprocs)
    __call_exitprocs(status, NULL);
  __libc_fini_array();
  if (__ipu_flush)
    __ipu_flush(__ipu_main_context);
  _exit(status);
}

void _exit(int status) {
  if (__ipu_context() != 0)
    end_worker(EXIT_AT_ONCE, status);
  for (;;)
    _doSyscall(SYSCALL_EXIT, status, 0, 0);
}

void __ipu_abort(const char *message) {
  if (__ipu_flush)
    __ipu_flush(__ipu_context());
  for (;;)
    _doSyscall(SYSCALL_ABORT, (unsigned)message, 0, 0);
}
