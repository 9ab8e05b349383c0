// Arguments: PASSES. Each pass fills the tile's memory with numbers of its own.
#include <ipu.h>
#include <stdlib.h>

#ifndef WORDS
#define WORDS (138 * 1024)
#endif
unsigned data[WORDS], pass;

IPU_WORKER static void fill(void *unused) {
  unsigned worker = ipu_worker_id();
  unsigned x = (ipu_tile_id() * 6 + worker + 1) * 2654435761u + pass * 40503u;
  unsigned *part = data + worker * (WORDS / 6);
  for (unsigned i = 0; i != WORDS / 6; ++i)
    part[i] = x = x * 1664525u + 1013904223u;
}

__attribute__((noinline)) void done(void) { __asm__ volatile(""); }

int main(int argc, char **argv) {
  for (unsigned passes = atoi(argv[1]); pass != passes; ++pass) {
    ipu_run_all(fill, 0);
    ipu_sync();
  }
  done();
}
