// A stack overflow is pointed out at a later fault if nothing has stopped it, as
// on a card. The checker lets it go on here.
// RUN: clang -march=ipu21 -msupervisor -g %s -o %t
// RUN: %run --check=stack --device Sim21:tiles=6 %t | FileCheck %s
// CHECK: Fault: tile 4 faulted in kernel at overflow.c:[[@LINE+10]]
// CHECK: stack overflow: $sp is {{18[0-9][0-9]}} bytes below the stack of worker 0, which has 8192

// The report names what it can without debug information.
// RUN: clang -march=ipu21 -msupervisor %s -o %t
// RUN: %run --check=stack --device Sim21:tiles=6 %t | FileCheck %s --check-prefix=BARE
// BARE: Fault: tile 4 faulted in kernel at 0x{{.*}} while the others wait at the barrier in main.
#include <ipu.h>
IPU_WORKER static void kernel(void *nowhere) {
  volatile int large[2500];
  *(int *)nowhere = large[0];
}

IPU_WORKER static void on_one(void *nowhere) {
  if (ipu_tile_id() == 4 && ipu_worker_id() == 0)
    kernel(nowhere);
}

int main(void) {
  ipu_run_all(on_one, 0);
  ipu_sync();
}
