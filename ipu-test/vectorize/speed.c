// The issues that each element takes, measured on the simulator.
// RUN: for level in -O2 -O3; do \
// RUN:   clang -march=ipu21 $level -ffast-math %s -o %t && ipu-run %t | FileCheck %s || exit; \
// RUN: done

#include <ipu.h>
#include <ipudef.h>
#include <stdio.h>

#define KERNEL __attribute__((noinline))
#define DOT(name, Element, Sum)                                                \
  KERNEL Sum name(const Element *x, const Element *y, unsigned short n) {      \
    Sum sum = 0;                                                               \
    for (unsigned i = 0; i < n; ++i)                                           \
      sum += (Sum)x[i] * (Sum)y[i];                                            \
    return sum;                                                                \
  }

DOT(float_dot, float, float)
DOT(half_dot, half, half)
DOT(mixed_dot, half, float)

KERNEL float scale(float *y, const float *x, unsigned short n) {
  for (unsigned i = 0; i < n; ++i)
    y[i] = 3 * x[i];
  return 0;
}

_Alignas(8) float f[2048], g[2048];
_Alignas(8) half h[2048], k[2048];

// A worker issues once in six cycles.
#define MEASURE(kernel, ...)                                                   \
  do {                                                                         \
    unsigned cycles[2];                                                        \
    for (volatile int i = 0; i < 2; ++i) {                                     \
      unsigned start = ipu_cycles();                                           \
      volatile float result = kernel(__VA_ARGS__, 1001 + 1000 * i);            \
      cycles[i] = ipu_cycles() - start;                                        \
    }                                                                          \
    printf(#kernel "(" #__VA_ARGS__ "): %.2f\n",                               \
           (cycles[1] - cycles[0]) / 6000.);                                   \
  } while (0)

int main(void) {
  // CHECK: float_dot(f, g): 1.00
  MEASURE(float_dot, f, g);
  // CHECK: scale(f, g): 1.00
  MEASURE(scale, f, g);
  // CHECK: half_dot(h, k): 0.50
  MEASURE(half_dot, h, k);
  // CHECK: mixed_dot(h, k): 0.50
  MEASURE(mixed_dot, h, k);

  // These take the scalar loops, at their usual speed.
  // CHECK: float_dot(f + 1, g): 2.00
  MEASURE(float_dot, f + 1, g);
  // CHECK: scale(f, g + 1): 2.00
  MEASURE(scale, f, g + 1);
  // CHECK: scale(f, f): 2.00
  MEASURE(scale, f, f);
}
