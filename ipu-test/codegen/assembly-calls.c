// Assembly gets its floats where it expects them, or the link fails.
// RUN: for options in -O0 '-O2 -g' '-Os -Wl,--gc-sections,--icf=all'; do \
// RUN:   clang -msupervisor $options %s %S/Inputs/float-functions.s -o %t && \
// RUN:   ipu-run %t | FileCheck %s || exit; \
// RUN: done
// CHECK: both: 6 6 12 3 -3
// CHECK: worker: 6 -3

// RUN: not clang -msupervisor -DDIRECT %s %S/Inputs/float-functions.s -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=DIRECT
// DIRECT: 'both' code cannot call 'twice', which is 'worker' code
// DIRECT: needs the name __supervisor_twice

#include <ipu.h>
#include <stdio.h>

typedef float Function(float);
Function twice, bundled, jumps, root, negate;

// The supervisor takes these addresses.
Function *volatile pointers[5];

__attribute__((target("both"), noinline)) void in_both(void) {
  printf("both: %g %g %g %g %g\n", pointers[0](3), pointers[1](3),
         pointers[2](6), pointers[3](9), pointers[4](3));
#ifdef DIRECT
  twice(3);
#endif
}

IPU_WORKER void kernel(void *unused) {
  if (ipu_worker_id())
    return;
  in_both();
  printf("worker: %g %g\n", pointers[0](3), pointers[4](3));
}

int main(void) {
  pointers[0] = twice;
  pointers[1] = bundled;
  pointers[2] = jumps;
  pointers[3] = root;
  pointers[4] = negate;
  ipu_run_all(kernel, 0);
}
