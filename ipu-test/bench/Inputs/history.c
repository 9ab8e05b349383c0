// Runs for about TURNS times 20 instructions in each of six workers, or in the
// supervisor if ALONE, while it rewrites WORDS words of memory.
#include <ipu.h>

unsigned table[WORDS];

static inline void churn(unsigned first, unsigned step) {
  unsigned x = first + 1;
  for (unsigned turn = 0; turn != TURNS; ++turn) {
    x ^= x << 13;
    x ^= x >> 17;
    x ^= x << 5;
    table[(turn * step + first) % WORDS] += x;
  }
}

IPU_WORKER static void kernel(void *unused) { churn(ipu_worker_id(), 8); }

__attribute__((noinline)) void done(void) {
  table[0] = 1;
  __asm__ volatile("" ::: "memory");
  table[1] = 2;
}

int main(void) {
  if (ALONE)
    churn(0, 1);
  else
    ipu_run_all(kernel, 0);
  ipu_sync();
  done();
}
