// Each tile counts the primes among its own hundred numbers.

#include <ipu.h>
#include <stdbool.h>
#include <stdio.h>

bool is_prime(unsigned n);

static unsigned first, found[6];

IPU_WORKER static void count(void *unused) {
  for (unsigned i = ipu_worker_id(); i < 100; i += 6)
    found[ipu_worker_id()] += is_prime(first + i);
}

int main(void) {
  first = 100 * ipu_tile_id();
  ipu_run_all(count, NULL);

  unsigned total = 0;
  for (int i = 0; i != 6; ++i)
    total += found[i];
  printf("%u primes from %u to %u\n", total, first, first + 99);
}
