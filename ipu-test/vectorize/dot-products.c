// A float sum of halves uses the accumulators, and leaves them as they were.
// RUN: clang -O2 -ffast-math -mllvm -verify-machineinstrs -S %s -o - | FileCheck %s
// RUN: clang -O2 -S %s -o - | FileCheck %s --check-prefix=ORDERED
// RUN: clang -O2 -ffast-math %s -o %t && ipu-run %t | FileCheck %s --check-prefix=RESULT

#include <ipudef.h>
#include <stdio.h>

#define SUM(name, term)                                                        \
  __attribute__((noinline)) float name(const half *x, const half *y, int n) {  \
    float sum = 0.5;                                                           \
    for (int i = 0; i < n; ++i)                                                \
      sum += term;                                                             \
    return sum;                                                                \
  }

// ORDERED-NOT: cmac
// CHECK-LABEL: widened:
// CHECK:       f16v4cmac
SUM(widened, (float)x[i] * y[i])
// CHECK-LABEL: narrow:
// CHECK:       f16v4cmac
SUM(narrow, x[i] * y[i])
// CHECK-LABEL: squares:
// CHECK:       f16v4cmac
SUM(squares, (float)x[i] * x[i])
// CHECK-LABEL: plain:
// CHECK:       f16v4cmac
SUM(plain, x[i])

// CHECK-LABEL: main:
int main(void) {
  static _Alignas(8) half x[40], y[40];
  for (int i = 0; i < 40; ++i)
    x[i] = i, y[i] = 2;
  for (int i = 0; i < 4; ++i)
    __builtin_ipu_f32v2gina((float2){2 * i + 1, 2 * i + 2}, 0);

  // 0 + 1 + ... + 38 is 741, and the squares come to 19019.
  // RESULT: 1482.5 1482.5 19019.5 741.5
  printf("%g %g %g %g\n", widened(x, y, 39), narrow(x, y, 39),
         squares(x, y, 39), plain(x, y, 39));
  // RESULT-NEXT: 1 2 3 4 5 6 7 8
  for (int i = 0; i < 4; ++i) {
    float2 pair = __builtin_ipu_f32v2gina((float2){0, 0}, 0);
    printf("%g %g ", pair[0], pair[1]);
  }
}
