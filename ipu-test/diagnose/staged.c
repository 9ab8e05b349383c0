// Later IPUs skip a barrier more often, so only the last has ended when the
// program hangs. Those in between are blamed too, and the loop's end is not.
// RUN: clang -march=ipu21 -msupervisor -g %s -o %t
// RUN: %run --device Sim21:ipus=4,tiles=4 %t | FileCheck %s

#include <ipu.h>

int main(void) {
  for (int step = 0; step < 4; ++step) {
    // CHECK: Hang: tiles 8-15 skipped a barrier at staged.c:[[@LINE+4]] while the others wait
    // CHECK-DAG: tiles 8-11: skipped a barrier at staged.c:[[@LINE+3]]; now waiting
    // CHECK-DAG: tiles 12-15: skipped a barrier at staged.c:[[@LINE+2]]; now exited
    // CHECK: Suspects: tiles 8-15.
    if (step >= (int)ipu_tile_id() / 4 - 1)
      ipu_sync();
  }
  return 0;
}
