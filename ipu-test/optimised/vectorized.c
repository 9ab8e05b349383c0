// Indices and local arrays are right, or unavailable, in and after vector loops.

// RUN: %compare 50 %s

#include <ipudef.h>

#define KEPT __attribute__((noinline))

_Alignas(8) float a[24], b[24], c[24]; _Alignas(8) half h[24], g[24]; int z[24];
volatile int N=11, sink; volatile float fs;

KEPT void range(float *p, const float *q, int lo, int hi) {
  for (int i = lo; i < hi; ++i)
    p[i] = q[i] * 2;
}

KEPT void local(int n) {
  _Alignas(8) float t[8] = {0}, u[8] = {0};
  for (int i = 0; i < n; ++i) {
    t[i] = a[i] + 1;
    u[i] = b[i] + 2;
  }
  fs = t[N-8] + u[N-9];
}

KEPT void ptr(float *p, float *e) {
  for (; p != e; ++p)
    *p += 1;
}

KEPT int after(unsigned short n) {
  int i;
  for (i = 0; i < n; ++i)
    h[i] = g[i] + h[i];
  sink = 0;
  return i;
}

KEPT void fixed(void) {
  for (int i = 0; i < 8; ++i)
    c[i] = a[i] + b[i];
  for (int j = 2; j < 22; ++j)
    c[j] += b[j];
}

KEPT void mat(int r, int s) {
  for (int y = 0; y < r; ++y)
    for (int x = 0; x < s; ++x) {
      int k = y * s + x;
      c[k] = a[k] + b[x];
    }
}

KEPT void early(int n) {
  for (int i = 0; i < n; ++i) {
    if (z[i] == 7)
      break;
    sink = z[i];
  }
}

int main(void) {
  for (int i = 0; i < 24; ++i) {
    a[i] = i;
    z[i] = i;
  }
  range(c, a, 2, N);
  range(c, a, 1, N+1);
  local(N-4);
  ptr(a, a + N);
  sink = after(N);
  fixed();
  mat(N-8, N-5);
  early(N);
  return 0;
}
