// A row of the Mandelbrot set: comparisons, and workers that drift apart.
#include "bench.h"

static float work(int worker, int round) {
  float total = 0, cy = (worker * 8 + round % 8) * 0.02f;
  for (int column = 0; column != 32; ++column) {
    float cx = column * 0.08f - 2, x = 0, y = 0;
    for (int n = 0; n != 64 && x * x + y * y < 4; ++n) {
      float next = x * x - y * y + cx;
      y = 2 * x * y + cy;
      x = next;
    }
    total += x;
  }
  return total;
}
