// Six workers add up a row each, twice. An argument makes it loop for ever.
#include <ipu.h>
#include <stdio.h>

int tile, totals[6];
int *last = &totals[5];
volatile int spins;

IPU_WORKER static int twice(int number) {
  return 2 * number; // TWICE
}

IPU_WORKER static void kernel(void *unused) {
  int row = ipu_worker_id();
  int share = twice(tile + row); // CALL
  totals[row] += share;          // ADD
}

static void spin(int for_ever) {
  while (for_ever)
    ++spins; // SPIN
}

int main(int argc, char **argv) {
  tile = ipu_tile_id(); // START
  // BLANK
  spin(argc > 1); // WAIT
  for (int round = 0; round != 2; ++round) {
    ipu_run_all(kernel, 0); // LAUNCH
    if (tile == 21)
      ipu_sync(); // DETOUR
    else
      ipu_sync(); // MEET
  }
  printf("last %d\n", *last); // PRINT
  fputs("bye\n", stderr);
  return tile >= 2 ? 10 + tile : 0;
}
