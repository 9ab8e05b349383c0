// One tile makes a NaN, which is then copied and handed on round a ring. Every
// tile works between the hops.

#include <ipu.h>
#include <string.h>

float cells[256], out[256], sum;
volatile float zero, terms[TERMS];
volatile unsigned size = sizeof out, scratch[6];

IPU_WORKER static void work(void *unused) {
  unsigned x = ipu_worker_id();
  for (int i = 0; i != TURNS; ++i)
    x = x * 1664525 + 1013904223;
  scratch[ipu_worker_id()] = x;
}

IPU_WORKER static void add(void *unused) {
  if (ipu_worker_id() != 0)
    return;
  float total = cells[3];
  for (int i = 0; i != TERMS; ++i)
    total += terms[i];
  sum = total;
}

int main(void) {
  unsigned tile = ipu_tile_id(), tiles = ipu_tile_count();
  if (tile == 5)
    cells[3] = zero / zero;
  for (int hop = 0; hop != 5; ++hop) {
    memcpy(out, cells, size);
    ipu_run_all(work, 0);
    ipu_exchange(cells, (tile + 1) % tiles, out, size);
  }
  if (tile == 0)
    ipu_run_all(add, 0);
}
