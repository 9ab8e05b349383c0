// Heat on a square, by a five-point stencil.
#include "bench.h"

enum { Side = 34 };
static float grids[Workers][2][Side][Side];

static float work(int worker, int round) {
  float(*now)[Side] = grids[worker][round % 2], (*next)[Side] = grids[worker][!(round % 2)];
  for (int i = 0; i != Side; ++i)
    now[0][i] = now[i][0] = now[Side - 1][i] = now[i][Side - 1] = worker + i;
  for (int i = 1; i != Side - 1; ++i)
    for (int j = 1; j != Side - 1; ++j)
      next[i][j] = 0.25f * (now[i - 1][j] + now[i + 1][j] + now[i][j - 1] + now[i][j + 1]);
  return next[3][3];
}
