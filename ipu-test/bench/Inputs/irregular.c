// The worst case for a report: no two tiles have the same data, timing or
// peers, so nothing folds and little compresses.

#include <ipu.h>

enum { TILES = 1472 };

float a[16], b[16], c[16], d[16], e[16], f[16], g[16], h[16];
float *const arrays[] = {a, b, c, d, e, f, g, h};

static unsigned draw(unsigned *seed) {
  *seed = *seed * 1664525 + 1013904223;
  return *seed >> 16;
}

int main(void) {
  unsigned seed = ipu_tile_id() * 2654435761u;
  unsigned first_of_ipu = ipu_tile_id() / TILES * TILES;
  for (unsigned i = 0; i != 8 * 16; ++i)
    arrays[i / 16][i % 16] = draw(&seed) * 0.001f;
  for (unsigned step = 0; step != STEPS; ++step) {
    for (unsigned turns = draw(&seed) & 15; turns; --turns)
      draw(&seed);
    ipu_exchange(a, first_of_ipu + draw(&seed) % TILES, b, 8);
  }
}
