// Passes values round all tiles of a device, with a bug if it is given one.

#include <ipu.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORDS = 40, STEPS = 4 };

unsigned given[WORDS], held[WORDS], taken[WORDS];

IPU_WORKER static void mix(void *unused) {
  for (unsigned i = ipu_worker_id(); i < WORDS; i += 6)
    held[i] = taken[i] + 1;
}

static void pass(unsigned tile, unsigned tiles) {
  ipu_global_exchange(taken, (tile + 5) % tiles, held, sizeof held);
  ipu_run_all(mix, 0);
}

int main(int argc, char **argv) {
  unsigned tile = ipu_tile_id(), tiles = ipu_tile_count();
  const char *bug = argc > 1 && tile == tiles - 2 ? argv[1] : "";
  for (unsigned i = 0; i != WORDS; ++i)
    held[i] = given[i] + 100 * tile;
  if (!strcmp(bug, "unset"))
    held[0] = *(volatile unsigned *)malloc(4);

  for (unsigned step = 0; step != STEPS; ++step) {
    // The higher tiles are the first to print, and some print more than others.
    for (volatile unsigned wait = 0; wait != 300 * (tiles - tile); ++wait)
      ;
    for (unsigned line = 0; line != (tile + step) % 3; ++line)
      fprintf(line ? stderr : stdout, "%s %u: %u\n", line ? "again" : "step", step,
              held[0]);
    if (step == 2 && !strcmp(bug, "leave"))
      return 7;
    if (step == 2 && !strcmp(bug, "fault"))
      *(volatile int *)16 = 0;
    while (step == 2 && !strcmp(bug, "spin"))
      ;
    if (step != 2 || strcmp(bug, "skip"))
      pass(tile, tiles);
  }
  printf("ends with %u\n", held[0]);
  return !strcmp(bug, "status") ? 9 : 0;
}
