//===-- kernels.c ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Compiled twice, with and without -ffast-math.

#include "kernels.h"

#define EACH(i, n)                                                             \
  __builtin_assume(n > 0);                                                     \
  __builtin_assume(n % 4 == 0);                                                \
  for (int i = 0; i < n; ++i)
#define ALIGNED(pointer) (pointer = __builtin_assume_aligned(pointer, 8))

#ifndef __FAST_MATH__

float dot(const float *a, const float *b, count n) {
  float sum = 0;
  EACH(i, n) { sum += a[i] * b[i]; }
  return sum;
}

void scale(float *restrict to, const float *from, count n, float k) {
  EACH(i, n) { to[i] = k * from[i]; }
}

void axpy(float *restrict y, const float *x, count n, float a) {
  EACH(i, n) { y[i] += a * x[i]; }
}

void window_sum(float *restrict to, const float *from, count n) {
  EACH(i, n) { to[i] = from[i] + from[i + 1] + from[i + 2]; }
}

void cubic(float *restrict y, const float *x, count n, float a, float b,
           float c, float d) {
  EACH(i, n) { y[i] = ((a * x[i] + b) * x[i] + c) * x[i] + d; }
}

void matrix_vector(float *restrict y, const float *matrix, const float *x,
                   count n) {
  EACH(row, n) {
    float sum = 0;
    EACH(column, n) { sum += matrix[row * n + column] * x[column]; }
    y[row] = sum;
  }
}

int integer_sum(const int *a, count n) {
  int sum = 0;
  EACH(i, n) { sum += a[i]; }
  return sum;
}

void histogram(int *restrict bins, const unsigned char *data, count n) {
  EACH(i, n) { ++bins[data[i]]; }
}

unsigned length(const char *text) {
  const char *end = text;
  while (*end)
    ++end;
  return end - text;
}

#else

float fast_dot(const float *a, const float *b, count n) {
  ALIGNED(a), ALIGNED(b);
  float sum = 0;
  EACH(i, n) { sum += a[i] * b[i]; }
  return sum;
}

float half_dot(const half *a, const half *b, count n) {
  ALIGNED(a), ALIGNED(b);
  float sum = 0;
  EACH(i, n) { sum += (float)a[i] * (float)b[i]; }
  return sum;
}

void half_relu(half *restrict to, const half *from, count n) {
  ALIGNED(to), ALIGNED(from);
  EACH(i, n) { to[i] = from[i] > 0 ? from[i] : (half)0; }
}

void scale_across_banks(float *restrict to, const float *from, count n,
                        float k) {
  ALIGNED(to), ALIGNED(from);
  EACH(i, n) { to[i] = k * from[i]; }
}

#endif
