// The soak test's program. Each round has workers, a rpt loop, an exchange and
// a barrier, and all of them feed the result, which soak.py works out too.

#include <ipu.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 100, CELLS = 8 };

struct message {
  unsigned step, value;
};

unsigned cells[6][CELLS], state, step;
// The program never reads this, so the debugger may write it.
unsigned scratch[4];

void count_up(unsigned *cells, unsigned from);

unsigned mix(unsigned a, unsigned b) { return (a ^ a >> 7) * 31 + b; }

IPU_WORKER static void kernel(void *unused) {
  unsigned *mine = cells[ipu_worker_id()];
  count_up(mine, state + ipu_worker_id()); // PLACE
  for (int i = 1; i != CELLS; ++i)
    mine[i] = mix(mine[i - 1], mine[i]); // PLACE
}

static void pass_on(unsigned tile) {
  struct message sent = {step + 1, state}, received = {0, 0};
  ipu_exchange(&received, (tile + 1) % ipu_tile_count(), &sent, sizeof sent);
  // Attaching to a tile that has ended starts it again, out of step.
  if (received.step != sent.step) // PLACE
    exit(1);
  state = mix(state, received.value); // PLACE
}

int main(int argc, char **argv) {
  unsigned tile = ipu_tile_id(), seed = argc > 1 ? atoi(argv[1]) : 0;
  state = seed + tile;
  for (step = 0; step != ROUNDS; ++step) {
    ipu_run_all(kernel, NULL); // PLACE
    for (int worker = 0; worker != 6; ++worker)
      state = mix(state, cells[worker][CELLS - 1]); // PLACE
    pass_on(tile);                                  // PLACE
    if (step % 16 == 0)
      printf("step %u\n", step);
    ipu_sync(); // PLACE
  }
  printf("result of tile %u for %u: %u.\n", tile, seed, state);
}
