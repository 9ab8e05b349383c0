// Six workers write 480 KiB and then read it all back, ROUNDS times. With HEAP
// it comes from malloc, and the workers take turns at its words.

#include <ipu.h>
#include <stdlib.h>

enum { Share = 20 * 1024 };
#ifdef HEAP
static unsigned *data;
#define AT(worker, i) data[6 * (i) + (worker)]
#else
static unsigned data[6 * Share];
#define AT(worker, i) data[Share * (worker) + (i)]
#endif
unsigned sums[6];

IPU_WORKER static void fill(void *unused) {
  unsigned worker = ipu_worker_id();
  for (unsigned i = 0; i != Share; ++i)
    AT(worker, i) = i + worker;
}

IPU_WORKER static void add(void *unused) {
  unsigned worker = ipu_worker_id(), sum = 0;
  for (unsigned i = 0; i != Share; ++i)
    sum += AT(5 - worker, i);
  sums[worker] = sum;
}

int main(void) {
#ifdef HEAP
  data = malloc(6 * Share * sizeof *data);
#endif
  for (int round = 0; round != ROUNDS; ++round) {
    ipu_run_all(fill, 0);
    ipu_run_all(add, 0);
  }
}
