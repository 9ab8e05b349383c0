// DEFINE: %{build} = clang -march=ipu21 -fstack-check %s -o %t

// main has 32 KiB of stack, unless the link says otherwise.
// RUN: %{build} -DFRAME=32000 && ipu-run %t
// RUN: %{build} -DFRAME=40000 && not ipu-run %t 2>&1 | FileCheck %s
// RUN: %{build} -DFRAME=40000 -Wl,--defsym=__stack_size=40960 && ipu-run %t
// RUN: %{build} -DFRAME=40000 -msupervisor -Wl,-z,stack-size=40960 && ipu-run %t

// Kernels have their own size.
// RUN: %{build} -DFRAME=9000 -msupervisor && not ipu-run %t kernel 2>&1 | FileCheck %s
// RUN: %{build} -DFRAME=9000 -msupervisor -Wl,--defsym=__worker_stack_size=9216
// RUN: ipu-run %t kernel
// CHECK: stack overflow

// The heap has all that is left, unless it is given a size.
// RUN: %{build} -DBLOCK=550000 && ipu-run %t
// RUN: %{build} -DBLOCK=4000 -Wl,--defsym=__heap_size=4096 && ipu-run %t
// RUN: %{build} -DBLOCK=4200 -Wl,--defsym=__heap_size=4096 && not ipu-run %t

// RUN: not %{build} -Wl,--defsym=__stack_size=1M 2>&1 | FileCheck %s --check-prefix=LINK
// RUN: not %{build} -Wl,--defsym=__heap_size=1M 2>&1 | FileCheck %s --check-prefix=LINK
// LINK: the program does not fit in the tile memory of ipu21 {{.*}} overflowed by

#include <assert.h>
#include <errno.h>
#include <ipu.h>
#include <stdlib.h>

#ifndef FRAME
#define FRAME 4
#endif

static inline __attribute__((always_inline)) void use_stack(void) {
  volatile int frame[FRAME / 4];
  frame[0] = 0;
}

IPU_WORKER static void kernel(void *unused) { use_stack(); }

int main(int argc, char **argv) {
  use_stack();
  if (argc > 1)
    ipu_run_all(kernel, NULL);
#ifdef BLOCK
  assert(!calloc(0x10000, 0x10001) && errno == ENOMEM);
  assert(!malloc(-1) && !aligned_alloc(64, -64));
  return !malloc(BLOCK);
#endif
}
