// Each failure stops the tile with its reason.
// DEFINE: %{run} = sh -c 'ipu-run "$@" 2>&1; echo status $?' - %t
// RUN: for mode in -mworker -msupervisor; do \
// RUN:   clang $mode -g -fstack-check -fstack-protector %s -o %t && \
// RUN:   %{run} assert | FileCheck %s --check-prefixes=CHECK,ASSERT && \
// RUN:   %{run} abort | FileCheck %s --check-prefixes=CHECK,ABORT && \
// RUN:   %{run} recurse | FileCheck %s --check-prefixes=CHECK,STACK && \
// RUN:   %{run} smash-the-stack-guard | FileCheck %s --check-prefix=SMASH && \
// RUN:   %{run} divide | FileCheck %s --check-prefixes=CHECK,DIVIDE && \
// RUN:   %{run} wide | FileCheck %s --check-prefixes=CHECK,DIVIDE && \
// RUN:   %{run} misuse | FileCheck %s --check-prefixes=CHECK,MISUSE || exit; \
// RUN: done

#include <assert.h>
#include <ipu.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int recurse(int depth) { return depth < 0 ? 0 : recurse(depth + 1) + 1; }

static void copy(const char *text) {
  char small[16];
  strcpy(small, text);
}

int main(int argc, char **argv) {
  // ASSERT: unfinished
  // ABORT: unfinished
  printf("unfinished");
  // ASSERT: assertion failed: strcmp(argv[1], "assert"), at {{.*}}failures.c:[[@LINE+1]] in {{.*}}main
  assert(strcmp(argv[1], "assert"));
  // ABORT: abort
  if (!strcmp(argv[1], "abort"))
    abort();
  // STACK: stack overflow
  // STACK: in _stackoverflow
  // STACK-NEXT: in recurse at {{.*}}failures.c:
  // STACK-NEXT: in recurse at
  if (!strcmp(argv[1], "recurse"))
    return recurse(0);
  // DIVIDE: integer division by zero
  if (!strcmp(argv[1], "divide"))
    return 1 / (argc - 2);
  if (!strcmp(argv[1], "wide"))
    return (1ULL << 40) % (argc - 2);
  // SMASH: stack smashing detected
  copy(argv[1]);
  // MISUSE: {{ipu_sync was called on a worker|ipu_worker_id was called on the supervisor}}
  ipu_sync();
  return ipu_worker_id();
}
// CHECK: in main at {{.*}}failures.c:
// CHECK: status 134
