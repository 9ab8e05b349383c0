// Which loops are vectorized, and how their vectors reach memory.
// RUN: clang -O2 -ffast-math -S -emit-llvm %s -o - | FileCheck %s
// RUN: clang -O3 -ffast-math -mllvm -verify-machineinstrs -S %s -o - \
// RUN:   | FileCheck %s --check-prefix=CODE
// RUN: clang -O2 -S -emit-llvm %s -o - | FileCheck %s --check-prefix=ORDERED
// RUN: clang -Os -ffast-math -S -emit-llvm %s -o - | FileCheck %s --check-prefix=SMALL
// RUN: for flag in -msupervisor -mboth "-fno-vectorize -fno-slp-vectorize"; do \
// RUN:   clang -O2 -ffast-math $flag -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefix=NONE --implicit-check-not="load <" \
// RUN:       --implicit-check-not="store <" --implicit-check-not=ptrtoint || exit; done
// NONE: define {{.*}} @dot(

#include <ipu_vector_math.h>
#include <math.h>

#define ALIGN(pointer) pointer = __builtin_assume_aligned(pointer, 8)

// CHECK-LABEL: @dot(
// CHECK-NOT:   ptrtoint
// CHECK-COUNT-2: load <2 x float>, {{.*}} align 8
// CODE-LABEL:  dot:
// CODE:        f32v2mul
// ORDERED-LABEL: @dot(
// ORDERED-NOT:   <2 x float>
// ORDERED-LABEL: @half_dot(
float dot(const float *x, const float *y, int n) {
  ALIGN(x), ALIGN(y);
  float sum = 0;
  for (int i = 0; i < n; ++i)
    sum += x[i] * y[i];
  return sum;
}

// CHECK-LABEL: @half_dot(
// CHECK-COUNT-2: load <4 x half>, {{.*}} align 8
// CODE-LABEL:  half_dot:
// CODE:        f16v4mul
half half_dot(const half *x, const half *y, int n) {
  ALIGN(x), ALIGN(y);
  half sum = 0;
  for (int i = 0; i < n; ++i)
    sum += x[i] * y[i];
  return sum;
}

// Pointers of unknown alignment are tested, unless space matters more.
// CHECK-LABEL: @scale(
// CHECK:       and i32 {{.*}}, 7
// CHECK:       load <2 x float>, {{.*}} align 8
// CHECK:       store <2 x float> {{.*}} align 8
// CODE-LABEL:  scale:
// CODE:        f32v2mul {{.*}}:B,
// SMALL-LABEL: @scale(
// SMALL-NOT:   {{ptrtoint|<2 x float>}}
// SMALL-LABEL: @rows(
void scale(float *y, const float *x, float a, int n) {
  for (int i = 0; i < n; ++i)
    y[i] = a * x[i];
}

// CHECK-LABEL: @rows(
// CHECK:       store <4 x half> {{.*}} align 8
void rows(half *x, int height, int width) {
  for (int row = 0; row < height; ++row)
    for (int i = 0; i < width; ++i)
      x[row * width + i] += (half)1;
}

// An array of this file is aligned as the loop needs.
// CHECK-LABEL: @own_arrays(
// CHECK-NOT:   ptrtoint
// CHECK:       store <2 x float> {{.*}} align 8
// SMALL-LABEL: @own_arrays(
// SMALL:       store <2 x float> {{.*}} align 8
// CODE-LABEL:  own_arrays:
// CODE:        f32v2cmp
// CODE-NOT:    atom
// CODE:        or64
float first[100], second[100];
void own_arrays(void) {
  for (int i = 0; i < 100; ++i)
    first[i] = second[i] > 1 ? second[i] : first[i];
}

// CHECK-LABEL: @downward(
// CHECK:       store <2 x float> {{.*}} align 8
void downward(void) {
  for (int i = 99; i >= 0; --i)
    first[i] += second[i];
}

// CHECK-LABEL: @functions(
// CHECK:       @llvm.exp.v2f32
// CHECK:       @__builtin_ipu_f32v2tanh
// CHECK:       @__builtin_ipu_f32v2sigm
void functions(void) {
  for (int i = 0; i < 100; ++i)
    first[i] = sigmoidf(tanhf(expf(second[i])));
}

// Vectors would gain nothing from here on.
// CHECK-LABEL: @misaligned(
// CHECK-NOT:   {{ptrtoint|<[0-9] x}}
// CHECK-LABEL: @last(
void misaligned(void) {
  for (int i = 1; i < 99; ++i)
    first[i] = 3 * second[i];
}

void neighbours(float *restrict y, const float *x, int n) {
  for (int i = 0; i < n; ++i)
    y[i] = x[i] + x[i + 1];
}

void strided(float *restrict y, const float *x, int n) {
  for (int i = 0; i < n; ++i)
    y[2 * i] = 3 * x[2 * i];
}

void library(float *restrict y, const float *x, int n) {
  for (int i = 0; i < n; ++i)
    y[i] = sinf(x[i]);
}

int integers(const int *x, const short *y, int n) {
  ALIGN(x), ALIGN(y);
  int sum = 0;
  for (int i = 0; i < n; ++i)
    sum += x[i] * y[i];
  return sum;
}

void last(void) {}
