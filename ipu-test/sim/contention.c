// Workers that contend for malloc's lock, and print as they get it, take the
// same cycles and print in the same order however they are run.
// RUN: clang -msupervisor -g -O2 %s -o %t
// RUN: ipu-run --device Sim21:tiles=1,jit=off %t > %t.wanted
// RUN: FileCheck %s < %t.wanted
// RUN: for device in Sim21:tiles=1 Sim21:tiles=1,jit=eager IpuModel21:tiles=1 \
// RUN:     IpuModel21:tiles=1,jit=off; do \
// RUN:   ipu-run --device $device %t | diff %t.wanted - || exit; \
// RUN: done
// RUN: %lldb %t -o 'platform connect IpuModel21:tiles=1' -o 'ipu break churn -c "size == 0"' \
// RUN:   -o run | grep -o -e 'worker . has .*' -e 'cycles: .*' | diff %t.wanted -

// CHECK-COUNT-24: worker {{[0-5]}} has 0x
// CHECK-NEXT: cycles: {{[1-9][0-9]+$}}

#include <ipu.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((noinline)) static void churn(unsigned size) {
  void *block = malloc(size);
  printf("worker %u has %p\n", ipu_worker_id(), block);
  free(block);
}

IPU_WORKER static void kernel(void *unused) { churn(16 + 8 * ipu_worker_id()); }

int main(void) {
  for (int round = 0; round != 4; ++round)
    ipu_run_all(kernel, 0);
  printf("cycles: %llu\n", ipu_cycles());
}
