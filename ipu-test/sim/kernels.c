// A matrix product on AMP and a convolution on SLIC, by six workers, print what
// plain loops print on the host.
// RUN: clang-19 -O1 %s -o %t.host && %t.host > %t.expected
// RUN: clang -march=ipu21 -msupervisor -O1 -I%inputs %s -o %t \
// RUN:   %S/Inputs/kernels.S
// RUN: for engine in Sim21 IpuModel21; do \
// RUN:   ipu-run --stats --device $engine:tiles=1 %t 2> %t.$engine \
// RUN:     | diff - %t.expected || exit; \
// RUN: done

// Both engines count the same instructions and cycles.
// RUN: diff %t.Sim21 %t.IpuModel21

#include <stdio.h>

enum { Workers = 6, Rows = 5, Spare = 3, Steps = 12 };

// Small whole numbers, so that no order of additions rounds.
static int weight(int unit, int i) { return (unit * 7 + i * i) % 9 - 4; }
static int input(int worker, int i) { return (worker * 5 + i * 3) % 11 - 5; }
static int partial(int worker, int i) { return worker * 100 - i; }

static int products[Workers][Rows * 16], windows[Workers][Steps * 2];

#ifdef __IPU__
#include <ipu.h>
#include <ipudef.h>

void load_weights(const void *weights);
IPU_WORKER void multiply(const half *x, half *y, unsigned rows);
IPU_WORKER void convolve(const half *x, float *y, unsigned steps);

// The two loads of one instruction must reach different banks.
static half xs[Workers][(Rows + Spare) * 16] __attribute__((aligned(8)));
static half ys[Workers][(Rows + Spare) * 16] IPU_INTERLEAVED;
static half weights[16][16] IPU_INTERLEAVED;

IPU_WORKER static void work(void *unused) {
  int self = ipu_worker_id();
  for (int i = 0; i != Rows * 16; ++i) {
    xs[self][i] = input(self, i);
    ys[self][i] = partial(self, i);
  }
  multiply(xs[self], ys[self], Rows);
  for (int i = 0; i != Rows * 16; ++i)
    products[self][i] = ys[self][i];

  float out[(Steps + 4) * 2] __attribute__((aligned(8)));
  convolve(xs[self], out, Steps + 4);
  for (int i = 0; i != Steps * 2; ++i)
    windows[self][i] = out[i + 8];
}

static void compute(void) {
  for (int unit = 0; unit != 16; ++unit)
    for (int i = 0; i != 16; ++i)
      weights[unit][i] = weight(unit, i);
  load_weights(weights);
  ipu_run_all(work, 0);
}
#else
static void compute(void) {
  for (int w = 0; w != Workers; ++w) {
    for (int i = 0; i != Rows * 16; ++i) {
      int c = i % 16, unit = 8 * (c >> 1 & 1) + 2 * (c >> 2) + (c & 1);
      products[w][i] = partial(w, i);
      for (int k = 0; k != 16; ++k)
        products[w][i] += weight(unit, k) * input(w, i - c + k);
    }
    for (int i = 0; i != Steps * 2; ++i)
      for (int tap = 0; tap != 4; ++tap)
        for (int k = 0; k != 4; ++k)
          windows[w][i] += weight(2 * (3 - tap) + i % 2, 4 + k) *
                           input(w, 4 * (i / 2 + tap) + k);
  }
}
#endif

int main(void) {
  compute();
  for (int w = 0; w != Workers; ++w) {
    for (int i = 0; i != Rows * 16; ++i)
      printf("product %d %d: %d\n", w, i, products[w][i]);
    for (int i = 0; i != Steps * 2; ++i)
      printf("window %d %d: %d\n", w, i, windows[w][i]);
  }
}
