// Heat spreads round a ring of cells from the first tile's. Each tile has a
// stretch of the ring, and borrows the nearest cell of each neighbour.
//
// The program is correct unless it is built with a bug, such as
// -DBUG=EARLY_RETURN. heat-bugs.h lists them.

#include "heat-bugs.h"
#include <ipu.h>
#include <stdio.h>

enum { CELLS = 12, STEPS = 8 };

// The first and the last are the halo: copies of the neighbours' cells.
float heat[CELLS + 2];
float next[CELLS + 2];

IPU_WORKER static void relax(void *unused) {
  for (unsigned i = 1 + ipu_worker_id(); i <= CELLS; i += 6)
    next[i] = (heat[i - 1] + 2 * heat[i] + heat[i + 1]) / 4;
  bugs_of_a_worker(next);
}

static void swap_halos(unsigned tile, unsigned tiles) {
  unsigned left = (tile + tiles - 1) % tiles, right = (tile + 1) % tiles;
  if (BUGGY(WRONG_VALUE))
    left = 0;
  ipu_exchange(&heat[0], left, &heat[CELLS], sizeof(float));
  ipu_exchange(&heat[CELLS + 1], right, &heat[1], sizeof(float));
}

static void settle(int step) {
  for (int i = 1; i <= CELLS; ++i)
    heat[i] = next[i];
  if (step == 5 && BUGGY(EARLY_RETURN))
    return;
  ipu_sync();
}

int main(void) {
  unsigned tile = ipu_tile_id();
  for (int i = 1; i <= CELLS; ++i)
    heat[i] = tile == 0 ? 100 : 20;

  for (int step = 0; step != STEPS; ++step) {
    swap_halos(tile, ipu_tile_count());
    ipu_run_all(relax, NULL);
    bugs_of_the_supervisor(step == STEPS - 1);
    settle(step);
  }

  float total = 0;
  for (int i = 1; i <= CELLS; ++i)
    total += heat[i];
  printf("mean temperature %.2f\n", total / CELLS);
}
