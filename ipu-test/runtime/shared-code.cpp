// Inline functions, templates and their statics serve both modes of a program.
// RUN: clang++ -march=ipu21 -c -DOTHER_FILE %s -o %t.o
// RUN: for level in -O0 -O2; do \
// RUN:   clang++ -march=ipu21 -msupervisor $level %t.o %s -o %t && ipu-run %t || exit; \
// RUN: done

#include <assert.h>
#include <ipu.h>
#include <math.h>

template <typename T> __attribute__((noinline)) T twice(T X) { return X + X; }

// Its signature suits the supervisor, but a worker's copy of it would not.
__attribute__((noinline)) inline void halve(float *X) { *X /= 2; }

#ifdef OTHER_FILE
void other(float *X) {
  *X = twice(*X);
  halve(X);
}
#else
void other(float *X);

static int Constructions;
static int construct() {
  int Before = Constructions;
  for (auto Start = ipu_cycles(); ipu_cycles() - Start < 1000;)
    continue;
  return Constructions = Before + 1;
}

// These are valid only as worker code, and only workers reach them.
static inline void negate(float *X) { asm("f32sub %0, $azero, %0" : "+r"(*X)); }
IPU_WORKER static float minus(float X) { return -X; }

IPU_WORKER static void kernel(void *Results) {
  static int Once = construct();
  float *Mine = (float *)Results + ipu_worker_id();
  *Mine = twice(sqrt(float(Once * 16))) + ipu_worker_id();
  other(Mine);
  [&] { *Mine = minus(*Mine), negate(Mine); }();
}

int main() {
  float Results[6];
  ipu_run_all(kernel, Results);
  assert(Constructions == 1);
  for (int I = 0; I != 6; ++I) {
    halve(&Results[I]);
    assert(twice(Results[I]) == 8 + I);
  }
}
#endif
