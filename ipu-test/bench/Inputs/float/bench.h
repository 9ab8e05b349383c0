// What the float programs share: six workers of a tile, or six calls on x86-64
// Linux. Each defines work(), which a worker calls ROUNDS times on data of its
// own. The exit status is a checksum.

enum { Workers = 6 };
static float work(int worker, int round);
static float results[Workers];

static void run(int worker) {
  for (int round = 0; round != ROUNDS; ++round)
    results[worker] = work(worker, round);
}

#ifdef __IPU__
#include <ipu.h>
IPU_WORKER static void kernel(void *unused) { run(ipu_worker_id()); }
#endif

int main(void) {
#ifdef __IPU__
  ipu_run_all(kernel, 0);
#else
  for (int worker = 0; worker != Workers; ++worker)
    run(worker);
#endif
  unsigned sum = 0;
  for (int worker = 0; worker != Workers; ++worker) {
    unsigned bits;
    __builtin_memcpy(&bits, &results[worker], sizeof bits);
    sum = sum * 31 + bits;
  }
  return sum % 61 + 1;
}
