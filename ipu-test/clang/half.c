// half and the vector types give the same answers in every mode.
// RUN: for cpu in ipu1 ipu2 ipu21; do for mode in -mworker -msupervisor -mboth; do \
// RUN:   clang -march=$cpu $mode -Wall -Werror %s -o %t && ipu-run %t | FileCheck %s || exit; \
// RUN: done; done

#include <ipu.h>
#include <ipudef.h>
#include <math.h>
#include <stdio.h>

static half scale(half x, half4 by) { return x * by[2]; }
static float4 blend(float4 a, float4 b) { return a * 2 + b; }

int main(void) {
  half third = 1.0f / 3;
  half4 v = {1, 2, 3, 4};
  v = v * v - (half4){1, 1, 1, 1};
  // CHECK: 0.333252 2.66602 15 0.3271
  printf("%g %g %g %.4f\n", third, scale(third, v), v[3], sinf(third));

  float4 f = blend(__builtin_convertvector(v, float4), (float4){.5, .5, .5, .5});
  long4 above = f > (float4){7, 7, 7, 7};
  short2 s = (short2){300, -4} << 2;
  uchar4 c = (uchar4){250, 1, 2, 3} + 10;
  // CHECK-NEXT: 30.5 0 -1 1200 -16 4
  printf("%g %ld %ld %d %d %d\n", f[3], above[1], above[2], s[0], s[1], c[0]);
}
