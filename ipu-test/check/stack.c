// RUN: for level in -O0 -O2; do \
// RUN:   clang -march=ipu21 -msupervisor -g $level %s -o %t || exit; \
// RUN:   for device in Sim21:tiles=1 IpuModel21:tiles=1; do \
// RUN:     %found --check --device $device %t | FileCheck %s || exit; \
// RUN: done; done

#include <ipu.h>
#include <setjmp.h>

#define OPAQUE __attribute__((noinline))
OPAQUE void touch(volatile int *p) { *p = 1; }

// CHECK:      stack: tile 0, in recurse at stack.c:[[#@LINE+2]]: a context overflows its stack
// CHECK-NEXT:   supervisor moves $sp {{[0-9]+}} bytes below its stack of 32768 bytes
OPAQUE void recurse(int depth) {
  int frame[100];
  if (depth)
    recurse(depth - 1);
  touch(frame);
}

OPAQUE void vary(int count) {
  // CHECK: stack: tile 0, in vary at stack.c:[[#@LINE+1]]: a context overflows
  int frame[count];
  touch(frame);
}

// CHECK:      stack: tile 0, in large at stack.c:[[#@LINE+2]]: a context overflows
// CHECK-NEXT:   worker 3 moves $sp {{[0-9]+}} bytes below its stack of 8192 bytes
IPU_WORKER OPAQUE void large(void) {
  int frame[2100];
  touch(frame);
}

IPU_WORKER void kernel(void *unused) {
  if (ipu_worker_id() == 3)
    large();
}

jmp_buf back;
OPAQUE void leave(void) { longjmp(back, 1); }

int main(void) {
  // These two fit.
  recurse(70);
  vary(8000);
  if (!setjmp(back))
    leave();

  recurse(90);
  vary(9000);
  ipu_run_all(kernel, 0);
}
// CHECK: 3 findings.
