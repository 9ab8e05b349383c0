// Each tile works out its middle sensor's share of all its readings, and the
// shares are handed on round a ring. One tile's readings cancel out.

#include <assert.h>
#include <ipu.h>
#include <math.h>

enum { SENSORS = 5, HOPS = 3 };

int readings[SENSORS];
// This tile's share, and then those of the tiles before it.
float shares[HOPS + 1];

IPU_WORKER static void weigh(void *unused) {
  if (ipu_worker_id() != 0)
    return;
  float total = 0;
  for (int i = 0; i != SENSORS; ++i)
    total += readings[i];
  shares[0] = readings[SENSORS / 2] / total;
}

int main(void) {
  int tile = ipu_tile_id(), tiles = ipu_tile_count();
  for (int i = 0; i != SENSORS; ++i)
    readings[i] = tile + i - 1035;
  ipu_run_all(weigh, NULL);

  int left = (tile + tiles - 1) % tiles;
  for (int hop = 1; hop <= HOPS; ++hop)
    ipu_exchange(&shares[hop], left, &shares[hop - 1], sizeof(float));
  assert(!isnan(shares[HOPS]));
}
