// RUN: for level in -O0 -O2; do \
// RUN:   clang -march=ipu21 -msupervisor -g -fno-builtin $level %s -o %t || exit; \
// RUN:   %found --check --device Sim21:tiles=1 %t | FileCheck %s || exit; \
// RUN: done

#include <ipu.h>
#include <stdlib.h>

volatile int sink, far = 10, *shared;

IPU_WORKER static void use_and_free(void *unused) {
  if (ipu_worker_id() == 0)
    sink = shared[2];
  if (ipu_worker_id() == 1)
    free((void *)shared);
}

int main(void) {
  volatile int *old = malloc(24);
  free((void *)old);
  volatile int *new = malloc(24), *next = malloc(24);
  if (new != old)
    return 1;
  new[1] = 1;
  // CHECK:      bounds: tile 0, in main at reuse.c:[[#@LINE+5]]: a heap block is used after it was freed
  // CHECK-NEXT:   writes 4 bytes
  // CHECK-NEXT:   4 bytes inside a block of 24 bytes, {{.*}} at reuse.c:[[#@LINE-8]]
  // CHECK-NEXT:   freed in main at reuse.c:[[#@LINE-8]]
  // CHECK-NEXT:   the address is in another block, {{.*}} at reuse.c:[[#@LINE-8]]
  old[1] = 2;

  // CHECK:      bounds: tile 0, in main at reuse.c:[[#@LINE+4]]: an access is outside its heap block
  // CHECK-NEXT:   writes 4 bytes
  // CHECK-NEXT:   16 bytes after a block of 24 bytes
  // CHECK-NEXT:   the address is in another block
  new[far] = 3;

  // CHECK:      bounds: tile 0, in main at reuse.c:[[#@LINE+1]]: a heap block is freed twice
  free((void *)old);

  // These are correct: the block has not moved, and the other is rebased.
  if (realloc((void *)next, 16) != next)
    return 1;
  next[3] = 4;
  char *text = malloc(8), *volatile inside = text + 4, *fence = malloc(400);
  char *moved = realloc(text, 2000);
  inside[moved - text] = *fence = 0;

  // CHECK:      race: tile 0, in use_and_free at reuse.c:15
  // CHECK-NEXT:   worker 1 frees 4 bytes at {{.*}} (inside free)
  // CHECK-NEXT:   worker 0 read 4 bytes at {{.*}} at reuse.c:13
  shared = next;
  ipu_run_all(use_and_free, NULL);
}
// CHECK: 4 findings.
