// RUN: for level in -O0 -O2; do \
// RUN:   clang -march=ipu21 -msupervisor -g $level %s -o %t || exit; \
// RUN:   for device in Sim21 IpuModel21; do \
// RUN:     %found --check --device $device:ipus=2,tiles=4 %t | FileCheck %s || exit; \
// RUN: done; done

#include <ipu.h>
#include <stdlib.h>

volatile int sink;
int got[2], passed_on[2];

int main(void) {
  unsigned self = ipu_tile_id(), next = self / 4 * 4 + (self + 1) % 4;
  int offer[2];
  ((volatile int *)offer)[0] = 1;
  if (self != 6)
    ((volatile int *)offer)[1] = 2;
  ipu_exchange(got, next, offer, sizeof offer);
  ipu_exchange(passed_on, next, got, sizeof got);
  if (got[0] == 1 && passed_on[0] == 1)
    sink = 1;

  // CHECK:      bounds: tiles 0-7, in main at exchange.c:[[#@LINE+5]]
  // CHECK-NEXT:   on tile 0:
  // CHECK-NEXT:   supervisor receives 4 bytes at
  // CHECK-NEXT:   0 bytes after a block of 4 bytes
  static int plenty[2];
  ipu_exchange(malloc(4), next, plenty, sizeof plenty);

  // CHECK:      uninit: tile 4, in main at exchange.c:[[#@LINE+4]]: a branch
  // CHECK-NEXT:   supervisor branches on it
  // CHECK-NEXT:   tile 6 sent the value, which arrived in main at exchange.c:[[#@LINE-13]]
  // CHECK-NEXT:   on tile 6, the value came from offer+4, in a frame made in main
  if (passed_on[1] == 2)
    sink = 2;
}
// CHECK-NEXT: 2 findings.

// A replay finds the same, and follows the value from tile to tile.
// RUN: %lldb %t -b -o 'platform connect Sim21:ipus=2,tiles=4' -o run \
// RUN:   -o 'ipu check replay uninit' | FileCheck %s --check-prefix=REPLAY
// REPLAY: stop reason = uninit: {{.*}} tile 6 sent the value{{.*}} offer+4
