// Six workers add up a row each, twice, with a barrier after each round.
#include <ipu.h>

enum Phase { Summing, Settling };
struct State {
  short round;
  unsigned flag : 1;
  float rows[6][2];
  enum Phase phase;
};

struct State state;
struct State *current = &state;
int tile, totals[6];
__fp16 small = 0.5;
char letter = 'x';

IPU_WORKER static int twice(int number) {
  return 2 * number; // TWICE
}

IPU_WORKER static void kernel(void *unused) {
  int row = ipu_worker_id();
  int share = twice(tile + row); // CALL
  totals[row] += share;          // ADD
  state.rows[row][1] = tile == 11 && row == 4 ? 1e6f : row;
  if (tile == 2 && row == 1)
    state.rows[row][0] = __builtin_nanf("");
}

static void detour(void) {
  ipu_sync(); // DETOUR
}

static void settle(int round) {
  state.phase = Settling;
  if (tile == 5)
    detour();
  else
    ipu_sync(); // SETTLE
}

int main(void) {
  tile = ipu_tile_id();
  for (int round = 0; round != 2; ++round) {
    state.round = round;
    ipu_run_all(kernel, 0); // LAUNCH
    settle(round);          // MEET
  }
  return totals[5] != 4 * (tile + 5);
}
