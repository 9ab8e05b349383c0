// Arguments: STEPS WORDS PATTERN. Each step moves an array from another tile:
// with 0 the next, with 1 the other of a pair, and with 2 the first.
#include <ipu.h>
#include <stdlib.h>

unsigned a[65536], b[65536];

static unsigned getSource(unsigned tile, unsigned pattern) {
  unsigned count = ipu_tile_count();
  return pattern == 0 ? (tile + 1) % count : pattern == 1 ? tile ^ 1 : 0;
}

__attribute__((noinline)) void done(void) { __asm__ volatile(""); }

int main(int argc, char **argv) {
  unsigned steps = atoi(argv[1]), words = atoi(argv[2]);
  unsigned pattern = atoi(argv[3]), tile = ipu_tile_id(), origin = tile;
  unsigned *from = a, *to = b;
  for (unsigned i = 0; i < words; i += 1024)
    a[i] = tile;
  a[words - 1] = tile;
  for (unsigned step = 0; step != steps; ++step) {
    ipu_exchange(to, getSource(tile, pattern), from, 4 * words);
    origin = getSource(origin, pattern);
    unsigned *next = to;
    to = from;
    from = next;
  }
  done();
  return from[0] != origin || from[words - 1] != origin;
}
