// pod STEPS TURNS WORDS KIB: in each step the workers of every tile compute, and
// then it takes WORDS from the next IPU, or with none just meets the device.

#include <ipu.h>
#include <stdlib.h>

static unsigned turns, state[1024], halo[1024];

IPU_WORKER static void work(void *unused) {
  unsigned x = halo[0] + ipu_worker_id();
  for (unsigned turn = 0; turn != turns; ++turn)
    state[ipu_worker_id() * 128 + turn % 128] ^= x = x * 1664525 + turn;
}

int main(int argc, char **argv) {
  unsigned steps = atoi(argv[1]), words = atoi(argv[3]), size = atoi(argv[4]) << 10;
  unsigned source = (ipu_tile_id() + TILES) % ipu_tile_count();
  turns = atoi(argv[2]);
  unsigned *volatile filled = malloc(size);
  for (unsigned i = 0; i < size / 4; i += 256)
    filled[i] = source;
  while (steps--) {
    if (turns)
      ipu_run_all(work, 0);
    if (words)
      ipu_global_exchange(halo, source, state, 4 * words);
    else
      __asm__ volatile("sync 4");
  }
}
