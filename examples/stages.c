// Each step runs a stage, which shares a value round a ring. One tile takes the
// wrong stage in one step, and the program hangs long after.

#include <ipu.h>

int mine, theirs;

static void share(void) {
  ipu_exchange(&theirs, (ipu_tile_id() + 1) % ipu_tile_count(), &mine, 4);
}

static void rest(void) {}

static void (*const stages[])(void) = {share, rest};

int main(void) {
  for (int step = 0; step != 100; ++step) {
    mine += step;
    stages[ipu_tile_id() == 5 && step == 3]();
  }
  ipu_sync();
}
