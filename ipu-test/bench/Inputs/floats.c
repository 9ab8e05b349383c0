// Six workers each run a kernel ROUNDS times on vectors of type ELEMENT.

#include <ipu.h>

typedef ELEMENT Vector __attribute__((vector_size(8)));
enum { Count = 256 };
static Vector xs[6][Count], ys[6][Count];

IPU_WORKER static void kernel(void *unused) {
  Vector *x = xs[ipu_worker_id()], *y = ys[ipu_worker_id()];
  for (int i = 0; i != Count; ++i)
    x[i] += (ELEMENT)i;
  for (int round = 0; round != ROUNDS; ++round)
    for (int i = 0; i != Count; ++i)
      y[i] = y[i] * (ELEMENT)0.5f + x[i];
}

int main(void) { ipu_run_all(kernel, 0); }
