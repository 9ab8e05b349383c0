// RUN: clang -march=ipu21 -msupervisor -Wall -Werror %s -o %t
// RUN: ipu-run --device Sim21:ipus=2,tiles=2 %t | FileCheck %s
// CHECK-DAG: [0] tile 0 of 4
// CHECK-DAG: [1] tile 1 of 4
// CHECK-DAG: [2] tile 2 of 4
// CHECK-DAG: [3] tile 3 of 4

// The linker sees where main belongs, even if it is not told.
// RUN: clang -march=ipu21 -msupervisor -c %s -o %t.o && clang %t.o -o %t
// RUN: ipu-run %t | FileCheck %s --check-prefix=ONE
// ONE: tile 0 of 1

#include <assert.h>
#include <ipu.h>
#include <stdio.h>
#include <time.h>

IPU_INTERLEAVED const int weights[2] = {1, 2};
IPU_INTERLEAVED unsigned seen[6];

IPU_WORKER static void look(void *unused) {
  assert(ipu_cycles() > 0);
  seen[ipu_worker_id()] = ipu_tile_id() + weights[1];
}

int main(void) {
  assert((unsigned)weights >= 0x80000 && (unsigned)seen >= 0x80000);
  ipu_run_all(look, NULL);
  for (int i = 0; i != 6; ++i)
    assert(seen[i] == ipu_tile_id() + 2);

  // The barrier holds every tile, of both IPUs, until the last one comes.
  if (ipu_tile_id() == ipu_tile_count() - 1)
    while (ipu_cycles() < 50000)
      continue;
  ipu_sync();
  assert(ipu_cycles() >= 50000);
  assert(clock() >= 50 && clock() <= ipu_cycles() / 1000 + 10);
  printf("tile %u of %u\n", ipu_tile_id(), ipu_tile_count());
}
