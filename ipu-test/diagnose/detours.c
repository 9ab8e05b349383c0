// The place where a tile parted from the others is found, optimised or not, and
// harmless differences between the tiles are not taken for it.

// RUN: for level in -O0 -O2; do \
// RUN:   clang -march=ipu21 -msupervisor -g $level %s -o %t || exit; \
// RUN:   for how in main helper skip count extra many; do \
// RUN:     %run --device Sim21:tiles=12 %t $how \
// RUN:       | FileCheck %s --check-prefixes=CHECK,$how || exit; \
// RUN:   done; \
// RUN:   %run --device Sim21:ipus=3,tiles=4 %t exchange \
// RUN:     | FileCheck %s --check-prefixes=CHECK,exchange || exit; \
// RUN:   %run --device Sim21:tiles=12 %t right \
// RUN:     | FileCheck %s --check-prefix=right --implicit-check-not=tile || exit; \
// RUN: done

#include <ipu.h>
#include <string.h>

static const char *how;
static volatile int work, steps = 4;

__attribute__((noinline)) static int odd(const char *name) {
  return ipu_tile_id() == 7 && !strcmp(how, name);
}

__attribute__((noinline)) static void settle(int step) {
  // helper: Hang: tile 7 returned early at detours.c:[[@LINE+1]] while the others wait at the barrier in main.
  if (step == 1 && odd("helper")) return;
  // main-DAG: waiting at the barrier in settle at detours.c:[[@LINE+1]] (sync 4) for tile 7
  ipu_sync();
  ++work;
}

int main(int argc, char **argv) {
  how = argv[1];
  unsigned tile = ipu_tile_id();

  // The culprit has a role of its own, with more work and another barrier call.
  if (tile == 7) {
    while (steps)
      if (++work > 10)
        break;
    ipu_sync();
    work = 3;
  } else {
    ipu_sync();
    ++work;
  }

  // many: Hang: tiles 3,6,9 returned early at detours.c:[[@LINE+1]] while
  if (tile && tile % 3 == 0 && !strcmp(how, "many")) return 1;

  // count: Hang: tile 7 skipped a barrier at detours.c:[[@LINE+2]] while
  int count = steps - odd("count") + odd("extra");
  for (int step = 0; step != count; ++step) {
    // main-DAG: Hang: tile 7 returned early at detours.c:[[@LINE+1]] while the others wait at the barrier in settle.
    if (step == 2 && odd("main")) return 0;
    settle(step);
    // skip: Hang: tile 7 skipped a barrier at detours.c:[[@LINE+2]] while
    // skip: misses the barrier at detours.c:[[@LINE+2]]
    if (step != 2 || !odd("skip"))
      ipu_sync();
    ++work;
  }

  // The other IPUs get through, and wait for this one in another zone.
  // exchange: Hang: tile 7 returned early at detours.c:[[@LINE+3]] while
  // exchange: tiles 0-3,8-11: waiting at the barrier in main {{.*}} (sync 4) for tiles 4-7
  // exchange: tiles 4-6: waiting at the barrier in main {{.*}} (sync 3) for tile 7
  if (odd("exchange")) return 0;
  unsigned copy;
  ipu_exchange(&copy, tile, &tile, sizeof tile);
  ipu_sync();
  ++work;
  return 0;
}

// extra: Hang: tile 7 {{.*}}
// many:     Suspects: tiles 3,6,9.
// main:     Suspects: tile 7.
// helper:   Suspects: tile 7.
// skip:     Suspects: tile 7.
// count:    Suspects: tile 7.
// extra:    Suspects: tile 7.
// exchange: Suspects: tile 7.
// main:     First wrong step: tile 7 missed the barrier at detours.c:58
// helper:   First wrong step: tile 7 missed the barrier at detours.c:30, when step was 1
// skip:     First wrong step: tile 7 missed the barrier at detours.c:62
// count:    First wrong step: tile 7 missed the barrier at detours.c:58
// extra:    First wrong step: tile 7 went to an extra barrier at detours.c:58
// many:     First wrong step: tile 3 missed the barrier at detours.c:58
// exchange: First wrong step: tile 7 missed the exchange at detours.c:72
// CHECK:    exit code 124
// right:    exit code 0
