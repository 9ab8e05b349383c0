// The sieve of Eratosthenes, on bits.
#include "bench.h"

enum { Limit = 32768 };
static unsigned composite[Limit / 32];

static unsigned work(unsigned x) {
  for (int i = 0; i != Limit / 32; ++i)
    composite[i] = 0;
  unsigned primes = 0, limit = Limit - x % 1024;
  for (unsigned n = 2; n < limit; ++n) {
    if (composite[n / 32] >> n % 32 & 1)
      continue;
    ++primes;
    for (unsigned m = 2 * n; m < limit; m += n)
      composite[m / 32] |= 1u << m % 32;
  }
  return primes;
}
