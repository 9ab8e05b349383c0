// Each worker averages a row of samples, and then the tiles meet at a barrier.
//
//   clang -march=ipu21 -msupervisor -g mean.c -o mean.elf
//   ipu-run --device 0 --merge mean.elf

#include <ipu.h>
#include <stdio.h>

enum { Workers = 6, Length = 4 };

int samples[Workers][Length];
float means[Workers];

IPU_WORKER static void average(void *unused) {
  unsigned row = ipu_worker_id();
  float sum = 0;
  for (int i = 0; i < Length; ++i)
    sum += samples[row][i];
  means[row] = sum / Length;
}

int main(void) {
  for (int row = 0; row < Workers; ++row)
    for (int i = 0; i < Length; ++i)
      samples[row][i] = ipu_tile_id() + row + i;

  ipu_run_all(average, NULL);
  ipu_sync();

  puts(means[5] - means[0] == 5 ? "the means are right" : "wrong");
  return 0;
}
