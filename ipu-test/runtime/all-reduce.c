// Sums a vector over every tile of several IPUs, by passing it round a ring.

// RUN: clang -march=ipu21 -msupervisor -g -O1 %s -o %t
// RUN: ipu-run --device Sim21:ipus=2,tiles=3 --merge %t 2>&1 \
// RUN:   | FileCheck %s -DLAST=5 -DSUM=21 --implicit-check-not=warning
// RUN: ipu-run --device Sim21:ipus=2,tiles=3 --check --merge %t 2>&1 \
// RUN:   | FileCheck %s -DLAST=5 -DSUM=21 --implicit-check-not=warning
// RUN: ipu-run --device Sim21:ipus=4,tiles=5 --merge %t 2>&1 \
// RUN:   | FileCheck %s -DLAST=19 -DSUM=210 --implicit-check-not=warning
// RUN: ipu-run --device Cpu:ipus=2,tiles=3 --merge %s \
// RUN:   | FileCheck %s -DLAST=5 -DSUM=21
// CHECK: [0-[[LAST]]] sum [[SUM]], first 1

// RUN: not ipu-run --device Sim21:ipus=2,tiles=3 --check %t unset 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UNSET
// UNSET: uninit
// UNSET: tile 5

// RUN: not ipu-run --device Sim21:ipus=2,tiles=3 %t leave 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LEAVE
// LEAVE: Hang: tile 4

// A tile is stopped in mid-exchange while the other IPU goes on to exchanges of
// its own. It gets its words all the same, and again in a replay.
// RUN: %lldb %t -o 'platform connect Sim21:ipus=2,tiles=3' \
// RUN:   -o 'process launch -s' -o 'ipu watch -t 0 passed[1][0]' \
// RUN:   -o 'ipu app continue' -o 'ipu origin -t 0 passed[1][0]' \
// RUN:   -o 'ipu watch delete 1' -o 'ipu reverse continue' \
// RUN:   -o 'ipu app continue' | FileCheck %s --check-prefix=DEBUG
// DEBUG: tile 0, passed[1][0] {{.*}} received from tile 5
// DEBUG: tile 5, passed[0][0] {{.*}} written by supervisor
// DEBUG: sum 21, first 1

#include <ipu.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORDS 300

unsigned passed[2][WORDS], sum[WORDS];

int main(int argc, char **argv) {
  const char *how = argc > 1 ? argv[1] : "";
  unsigned tile = ipu_tile_id(), tiles = ipu_tile_count();
  if (!strcmp(how, "leave") && tile == 4)
    return 0;
  for (unsigned i = 0; i != WORDS; ++i)
    passed[0][i] = sum[i] = (tile + 1) * (i + 1);
  if (!strcmp(how, "unset") && tile == 5)
    passed[0][7] = *(volatile unsigned *)malloc(4);

  for (unsigned hop = 1; hop != tiles; ++hop) {
    ipu_global_exchange(passed[hop % 2], (tile + tiles - 1) % tiles,
                        passed[(hop - 1) % 2], sizeof sum);
    unsigned copy;
    ipu_exchange(&copy, tile, &hop, sizeof hop);
    for (unsigned i = 0; i != WORDS; ++i)
      sum[i] += passed[copy % 2][i];
  }
  for (unsigned i = 0; i != WORDS; ++i)
    if (sum[i] != sum[0] * (i + 1))
      abort();

  // Most of these offers are for no one.
  unsigned own = tile + 1, first;
  ipu_global_exchange(&first, 0, &own, sizeof own);
  printf("sum %u, first %u\n", sum[0], first);
}
