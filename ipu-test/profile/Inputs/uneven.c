// In each of three rounds, tile 5 has ten times the work of the others. A
// quarter of the work is in `light`, and half of the workers do nothing.

#include <ipu.h>

#define SPIN(n) __asm__ volatile("mov $m5, %0\n1: brnzdec $m5, 1b" ::"r"(n) : "$m5")

IPU_WORKER static void light(unsigned n) { SPIN(n); }

IPU_WORKER static void heavy(unsigned n) { SPIN(3 * n); }

IPU_WORKER static void kernel(void *n) {
  if (ipu_worker_id() < 3) {
    light(*(unsigned *)n);
    heavy(*(unsigned *)n);
  }
}

static unsigned from[1000], to[1000];

int main(void) {
  unsigned n = ipu_tile_id() == 5 ? 10000 : 1000;
  for (int round = 0; round != 3; ++round) {
    ipu_run_all(kernel, &n);
    ipu_exchange(to, 0, from, sizeof from);
  }
}
