// Inlining supervisor code into a kernel must not change how it passes floats.
// RUN: clang -O2 -msupervisor %s -o %t && ipu-run %t

#include <assert.h>
#include <ipu.h>

__attribute__((noinline)) static float twice(float x) { return x + x; }
static float (*volatile pointer)(float) = twice;

static void directly(float *x) { *x = twice(*x); }
static void indirectly(float *x) { *x = pointer(*x); }

IPU_WORKER static void kernel(void *unused) {
  float x = ipu_worker_id();
  directly(&x);
  indirectly(&x);
  assert(x == 4 * ipu_worker_id());
}

int main(void) { ipu_run_all(kernel, NULL); }
