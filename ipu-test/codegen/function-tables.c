// A table of library functions suits the mode of the code that reads it.
// RUN: clang -msupervisor -O0 %s -o %t.elf && ipu-run %t.elf | FileCheck %s
// RUN: clang -msupervisor -O2 %s -o %t.elf && ipu-run %t.elf | FileCheck %s

#include <ipu.h>
#include <math.h>
#include <stdio.h>

typedef float Function(float);

static volatile int one = 1;
static Function *inner[] = {sqrtf, ceilf};
static Function **volatile outer = inner;

IPU_WORKER static void kernel(void *unused) {
  Function *local[] = {sqrtf, floorf};
  // CHECK: worker 6 7
  if (ipu_worker_id() == 0)
    printf("worker %g %g\n", local[one](6.25f), outer[one](6.25f));
}

int main(void) {
  ipu_run_all(kernel, 0);
  Function *local[] = {truncf, sqrtf};
  // CHECK-NEXT: supervisor 2.5
  printf("supervisor %g\n", local[one](6.25f));
}
