#include <ipu.h>
#include <stdio.h>

float a[600];
int meetings, got;

IPU_WORKER static void kernel(void *unused) {
  float *p = a + 100 * ipu_worker_id();
  for (int i = 0; i < 100; i++)
    p[i] = p[i] * 0.5f + 1; // STORE
}

__attribute__((noinline)) int meet(void) {
  ++meetings;
  ipu_sync();
  return 2;
}

__attribute__((noinline)) int swap(void) {
  int mine = ipu_tile_id() + 10;
  ipu_exchange(&got, ipu_tile_id() ^ 1, &mine, sizeof mine);
  return got;
}

IPU_WORKER static void nothing(void *unused) {}

__attribute__((used, retain)) int launch(void) {
  ipu_run_all(nothing, 0);
  return 3;
}

int main(void) {
  for (int i = 0; i < 3; i++)
    ipu_run_all(kernel, 0);
  meet();
  swap();
  printf("cycles %llu, met %d, got %d\n", ipu_cycles(), meetings, got);
}
