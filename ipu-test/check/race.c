// DEFINE: %{check} = FileCheck %s --implicit-check-not=race: --implicit-check-not=__st
// RUN: for level in -O0 -O2; do \
// RUN:   clang -march=ipu21 -msupervisor -g $level %s -o %t || exit; \
// RUN:   for device in Sim21:tiles=1 IpuModel21:tiles=1; do \
// RUN:     %found --check --device $device %t | %{check} || exit; \
// RUN: done; done
// RUN: not ipu-run --check=uninit,stack,bounds,nan %t 2>&1 | FileCheck %s --check-prefix=OFF --implicit-check-not=race:
// OFF: lost store

#include <ipu.h>
#include <ipudef.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

int counter;
// CHECK:      race: tile 0, in count at race.c:[[#@LINE+3]]: two contexts use one word
// CHECK-NEXT:   worker {{[0-5]}} {{reads|writes}} 4 bytes at counter in count at race.c:[[#@LINE+2]]
// CHECK-NEXT:   worker {{[0-5]}} {{read|wrote}} 4 bytes at counter in count at race.c:[[#@LINE+1]]
IPU_WORKER void count(void *unused) { ++counter; }

_Alignas(4) char flags[8];
// CHECK:      race: tile 0, in mark at race.c:[[#@LINE+3]]: {{.*}} a narrow store rewrites the whole word
// CHECK-NEXT:   worker {{.}} writes 1 byte at flags{{.*}} in mark at race.c:[[#@LINE+2]]
// CHECK-NEXT:   worker {{.}} wrote 1 byte at flags{{.*}} in mark at race.c:[[#@LINE+1]]
IPU_WORKER void mark(void *unused) { flags[ipu_worker_id()] = 1; }

_Alignas(4) half halves[6];
// CHECK:      race: tile 0, in fill at race.c:[[#@LINE+3]]: {{.*}} rewrites the whole word
// CHECK-NEXT:   writes 2 bytes at halves
// CHECK-NEXT:   wrote 2 bytes at halves
IPU_WORKER void fill(void *unused) { halves[ipu_worker_id()] = 1; }

// A volatile flag orders nothing.
volatile int ready;
int message, copy;
IPU_WORKER void pass(void *unused) {
  if (ipu_worker_id() == 0) {
    message = 7;
    ready = 1;
  } else if (ipu_worker_id() == 1) {
    while (!ready)
      ;
    copy = message;
  }
}
// CHECK:      race: tile 0, in pass
// CHECK-NEXT:   at ready
// CHECK:      race: tile 0, in pass at race.c:[[#@LINE-5]]
// CHECK-NEXT:   worker 1 reads 4 bytes at message in pass at race.c:[[#@LINE-6]]
// CHECK-NEXT:   worker 0 wrote 4 bytes at message in pass at race.c:[[#@LINE-12]]

// CHECK:      race: tile 0, in clear at race.c:[[#@LINE+5]]
// CHECK-NEXT:   (in the heap) in clear at race.c:[[#@LINE+4]] (inside memset)
// CHECK-NEXT:   (in the heap) in clear at race.c:[[#@LINE+3]] (inside memset)
// CHECK-NEXT:   inside a block of 400 bytes, which supervisor allocated in main
volatile size_t size = 400;
IPU_WORKER void clear(void *block) { memset(block, 0, size); }

// CHECK:      race: tile 0, in set at race.c:[[#@LINE+2]]
// CHECK-NEXT:   writes 4 bytes at local (in the stack of the supervisor)
IPU_WORKER void set(void *local) { *(int *)local = 1; }

// The rest are correct.

// Each worker takes its turn, and all read at the end.
atomic_uint turn;
int total, seen[6];
IPU_WORKER void take_turns(void *unused) {
  unsigned self = ipu_worker_id();
  while (atomic_load_explicit(&turn, memory_order_acquire) != self)
    ;
  total += self;
  atomic_store_explicit(&turn, self + 1, memory_order_release);
  while (turn != 6)
    ;
  seen[self] = total;
}

// The allocator's lock orders the users of a block.
IPU_WORKER void churn(void *unused) {
  for (int i = 0; i != 4; ++i) {
    volatile int *block = malloc(16);
    *block = i;
    free((void *)block);
  }
}

// A join and a launch order these.
IPU_WORKER void rotate(void *by) {
  ++seen[(ipu_worker_id() + (unsigned)by) % 6];
}

int main(void) {
  int local;
  ipu_run_all(count, 0);
  ipu_run_all(mark, 0);
  ipu_run_all(fill, 0);
  ipu_run_all(pass, 0);
  ipu_run_all(clear, malloc(400));
  ipu_run_all(set, &local);
  ipu_run_all(take_turns, 0);
  ipu_run_all(churn, 0);
  ipu_run_all(rotate, (void *)1);
  ipu_run_all(rotate, (void *)2);
  return seen[3] != 17;
}
// CHECK: 7 findings.
