// A product of matrices: little but loads.
#include "bench.h"

enum { Side = 40 };
static unsigned a[Side][Side], b[Side][Side], c[Side][Side];

static unsigned work(unsigned x) {
  for (int i = 0; i != Side; ++i)
    for (int j = 0; j != Side; ++j)
      a[i][j] = b[j][i] = x = next(x);
  for (int i = 0; i != Side; ++i)
    for (int j = 0; j != Side; ++j)
      for (int k = 0; k != Side; ++k)
        c[i][j] += a[i][k] * b[k][j];
  return c[x % 32][x / 32 % 32];
}
