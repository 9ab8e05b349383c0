// RUN: for options in "-O0 -mworker" "-O2 -msupervisor"; do \
// RUN:   clang -march=ipu21 -g -w -fno-builtin $options %s -o %t || exit; \
// RUN:   for device in Sim21:tiles=1 IpuModel21:tiles=1; do \
// RUN:     %found --check --device $device %t \
// RUN:       | FileCheck %s --implicit-check-not=bounds: || exit; \
// RUN: done; done

#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

volatile int sink;
char source[64];

int main(void) {
  volatile int *block = malloc(12);
  // CHECK:      bounds: tile 0, in main at bounds.c:[[#@LINE+3]]: an access is outside every heap block
  // CHECK-NEXT:   reads 4 bytes at
  // CHECK-NEXT:   0 bytes after a block of 12 bytes, which {{.*}} allocated in main at bounds.c:[[#@LINE-3]]
  sink = block[3];

  volatile char *text = malloc(5);
  text[4] = 0;
  // CHECK:      bounds: tile 0, in main at bounds.c:[[#@LINE+2]]
  // CHECK-NEXT:   writes 1 byte at
  text[5] = 0;
  // CHECK:      bounds: tile 0, in main at bounds.c:[[#@LINE+2]]
  // CHECK-NEXT:   (inside memcpy)
  memcpy((char *)text, source, 8);

  free((void *)block);
  // CHECK:      bounds: tile 0, in main at bounds.c:[[#@LINE+4]]: a heap block is used after it was freed
  // CHECK-NEXT:   reads 4 bytes
  // CHECK-NEXT:   8 bytes inside a block of 12 bytes
  // CHECK-NEXT:   freed in main at bounds.c:[[#@LINE-4]] (inside free)
  sink = block[2];

  // CHECK: bounds: tile 0, in main at bounds.c:[[#@LINE+1]]: an access is outside every heap block
  *(volatile int *)0xc0000 = 1;

  volatile int *old = malloc(40), *fence = malloc(40);
  volatile int *moved = realloc((void *)old, 4000);
  moved[999] = 1;
  // CHECK: bounds: tile 0, in main at bounds.c:[[#@LINE+1]]: a heap block is used after
  sink = old[5];

  // These are correct.
  if (realloc((void *)moved, 1 << 30))
    return 1;
  moved[0] = 1;
  char *aligned = memalign(256, 10);
  aligned[malloc_usable_size(aligned) - 1] = 1;
  free(aligned);
  free(NULL);
  memset(sbrk(16), 1, 16);
  mallinfo();

  // CHECK: bounds: tile 0, in main at bounds.c:[[#@LINE+2]]: a heap block is freed twice
  free((void *)fence);
  free((void *)fence);
}
// CHECK: 7 findings.
