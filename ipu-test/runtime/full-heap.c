// Printing needs no heap, on one worker or on six.
// RUN: clang -march=ipu21 -msupervisor %s -o %t && ipu-run %t | sort | FileCheck %s --match-full-lines
// CHECK: more than 450.5 KiB
// CHECK-COUNT-6: worker {{[0-5]}} has 0.25

#include <ipu.h>
#include <stdio.h>
#include <stdlib.h>

IPU_WORKER static void kernel(void *unused) {
  printf("worker %u has %g\n", ipu_worker_id(), 0.25);
}

int main(void) {
  int total = 0;
  for (int size = 1024; size; size /= 2)
    while (malloc(size))
      total += size;
  printf("%s than %.1f KiB\n", total > 450.5 * 1024 ? "more" : "less", 450.5);
  ipu_run_all(kernel, NULL);
}
