// A matrix product to tune with the profile. Each -DSTEP=N, from 1 to 3, takes
// the advice that the step before was given.

#include <ipu.h>
#include <stdio.h>

#ifndef STEP
#define STEP 0
#endif

enum { N = 48, WORKERS = STEP < 2 ? 1 : 6 };
float a[N][N], b[N][N], c[N][N];
unsigned size = N;

IPU_WORKER static void multiply(void *unused) {
  if (ipu_worker_id() >= WORKERS)
    return;
  for (unsigned i = ipu_worker_id(); i < N; i += WORKERS) {
#if STEP == 0
    for (unsigned n = 0; n != N * N; ++n)
      c[i][n / size] += a[i][n % size] * b[n % size][n / size];
#elif STEP < 3
    for (unsigned j = 0; j != N; ++j)
      for (unsigned k = 0; k != N; ++k)
        c[i][j] += a[i][k] * b[k][j];
#else
    for (unsigned k = 0; k != N; ++k)
      for (unsigned j = 0; j != N; ++j)
        c[i][j] += a[i][k] * b[k][j];
#endif
  }
}

int main(void) {
  a[5][7] = 2;
  b[7][9] = 3;
  ipu_run_all(multiply, NULL);
  printf("%d\n", (int)c[5][9]);
}
