// A tile that is merely the last at one barrier of an endless loop is not to
// blame when time runs out.
// RUN: clang -march=ipu21 -msupervisor -g %s -o %t
// RUN: not ipu-run --timeout 1 --device Sim21:tiles=4 %t 2>&1 | FileCheck %s
// CHECK: timed out
// CHECK-NOT: Suspects: tile 1.

#include <ipu.h>

int main(void) {
  for (;;) {
    for (volatile int i = 0; ipu_tile_id() == 1 && i != 10; ++i)
      continue;
    ipu_sync();
  }
}
