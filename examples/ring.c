// Six workers add up a tile's numbers, and the tiles pass their sums round a
// ring.

#include <ipu.h>
#include <stdio.h>

static float parts[6];

IPU_WORKER static void add_up(void *count) {
  unsigned self = ipu_worker_id();
  for (unsigned i = self; i < *(unsigned *)count; i += 6)
    parts[self] += i;
}

int main(void) {
  unsigned tile = ipu_tile_id(), count = 10 * (tile + 1);
  ipu_run_all(add_up, &count);

  float mine = 0, next;
  for (int i = 0; i != 6; ++i)
    mine += parts[i];
  ipu_exchange(&next, (tile + 1) % ipu_tile_count(), &mine, sizeof mine);
  printf("mine %g, the next tile's %g\n", mine, next);
}
