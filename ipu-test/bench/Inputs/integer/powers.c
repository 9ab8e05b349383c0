// Powers and Euclid's algorithm: wide products and division, which a tile does
// in software.
#include "bench.h"

static unsigned work(unsigned x) {
  unsigned long long power = 1, base = x;
  for (int i = 0; i != 1000; ++i) {
    base = base * base + 1;
    power = i % 2 ? power * (base | 1) : power + (base >> 17);
  }
  unsigned sum = power >> 32;
  for (int i = 0; i != 10; ++i)
    for (unsigned a = x = next(x), b = x >> 7, rest; b; a = b, b = rest)
      sum += rest = a % b;
  return sum;
}
