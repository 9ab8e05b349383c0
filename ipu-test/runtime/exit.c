// DEFINE: %{run} = sh -c 'ipu-run "$@"; echo status $?' - %t
// RUN: clang %s -o %t
// RUN: %{run} return | FileCheck %s --check-prefixes=START,END -DSTATUS=3
// RUN: %{run} exit | FileCheck %s --check-prefixes=START,END -DSTATUS=4
// RUN: %{run} _Exit | FileCheck %s --check-prefixes=START,NOW -DSTATUS=5

// A worker can end a program whose main is on the supervisor.
// RUN: clang -msupervisor %s -o %t
// RUN: %{run} return | FileCheck %s --check-prefixes=START,END -DSTATUS=3
// RUN: %{run} exit | FileCheck %s --check-prefixes=START,END -DSTATUS=4
// RUN: %{run} _Exit | FileCheck %s --check-prefixes=START,NOW -DSTATUS=5

// START: early
// START-NEXT: late
// END-NEXT: handler
// END-NEXT: destructor
// END-NEXT: status [[STATUS]]
// NOW-NEXT: status [[STATUS]]

#include <ipu.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__attribute__((constructor)) static void late(void) { puts("late"); }
__attribute__((constructor(101))) static void early(void) { puts("early"); }
__attribute__((destructor)) static void destroy(void) { puts("destructor"); }
static void handler(void) { puts("handler"); }

IPU_WORKER static void leave(void *how) {
  if (!strcmp(how, "exit"))
    exit(4);
  if (!strcmp(how, "_Exit"))
    _Exit(5);
}

int main(int argc, char **argv) {
  atexit(handler);
#ifdef __SUPERVISOR__
  ipu_run_all(leave, argv[1]);
#else
  leave(argv[1]);
#endif
  return 3;
}
