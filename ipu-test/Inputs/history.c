#include <ipu.h>
#include <stdio.h>

int counter, inbox, sums[6];
char flags[4];

static int factorial(int n) {
  if (n < 2)
    return 1;
  return n * factorial(n - 1);
}

IPU_WORKER static void kernel(void *unused) {
  int worker = ipu_worker_id();
  sums[worker] = worker + counter;
}

int main(void) {
  int tile = ipu_tile_id(), tiles = ipu_tile_count();
  for (int i = 1; i <= 3; ++i)
    counter += i + tile;
  int product = factorial(4);
  puts("halfway");
  ipu_run_all(kernel, 0);
  flags[1] = 0;
  flags[2] = 7;
  ipu_exchange(&inbox, (tile + 1) % tiles, &sums[5], 4);
  printf("%d %d\n", product, inbox);
#ifdef FAULT
  *(volatile int *)inbox = 0;
#endif
  return 3;
}
