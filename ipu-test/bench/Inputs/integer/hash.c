// The rounds of ChaCha: long blocks, and more values than registers.
#include "bench.h"

#define MIX(a, b, d, n) (s[a] += s[b], s[d] ^= s[a], s[d] = s[d] << n | s[d] >> (32 - n))
#define QUARTER(a, b, c, d) (MIX(a, b, d, 16), MIX(c, d, b, 12), MIX(a, b, d, 8), MIX(c, d, b, 7))

static unsigned work(unsigned x) {
  unsigned s[16], sum = 0;
  for (int i = 0; i != 16; ++i)
    s[i] = x = next(x);
  for (int round = 0; round != 400; ++round) {
    QUARTER(0, 4, 8, 12), QUARTER(1, 5, 9, 13);
    QUARTER(2, 6, 10, 14), QUARTER(3, 7, 11, 15);
    QUARTER(0, 5, 10, 15), QUARTER(1, 6, 11, 12);
    QUARTER(2, 7, 8, 13), QUARTER(3, 4, 9, 14);
  }
  for (int i = 0; i != 16; ++i)
    sum += s[i];
  return sum;
}
