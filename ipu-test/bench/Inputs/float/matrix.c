// A product of matrices.
#include "bench.h"

enum { Side = 16 };
static float a[Workers][Side][Side], b[Workers][Side][Side], c[Workers][Side][Side];

static float work(int worker, int round) {
  for (int i = 0; i != Side; ++i)
    for (int j = 0; j != Side; ++j)
      a[worker][i][j] = b[worker][j][i] = (i + 2 * j + round % 8 + worker) * 0.37f;
  for (int i = 0; i != Side; ++i)
    for (int j = 0; j != Side; ++j) {
      float sum = 0;
      for (int k = 0; k != Side; ++k)
        sum += a[worker][i][k] * b[worker][k][j];
      c[worker][i][j] = sum;
    }
  return c[worker][round % Side][5];
}
