// Straight-line code is vectorized where the accesses are aligned.
// RUN: clang -O2 -mllvm -verify-machineinstrs -S %s -o - | FileCheck %s

#include <ipudef.h>

// CHECK-LABEL: aligned:
// CHECK:       ld64
// CHECK:       f32v2add
// CHECK:       st64
void aligned(float *restrict y, const float *x, float a) {
  x = __builtin_assume_aligned(x, 8), y = __builtin_assume_aligned(y, 8);
  y[0] = x[0] + a;
  y[1] = x[1] + a;
}

// CHECK-LABEL: unaligned:
// CHECK-NOT:   {{ld64|st64|f32v2}}
void unaligned(float *restrict y, const float *x, float a) {
  y[0] = x[0] + a;
  y[1] = x[1] + a;
}

// CHECK-LABEL: halves:
// CHECK-NOT:   call
// CHECK:       f16v4mul
// CHECK-NOT:   call
// CHECK:       st64
void halves(half *x, half a) {
  x = __builtin_assume_aligned(x, 8);
  x[0] *= a, x[1] *= a, x[2] *= a, x[3] *= a;
}
