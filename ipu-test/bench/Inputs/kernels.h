//===-- kernels.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TEST_BENCH_INPUTS_KERNELS_H
#define IPU_TEST_BENCH_INPUTS_KERNELS_H

// The kernels that are compared with assembly. Each count is a multiple of 4,
// and not 0. Each array is aligned to 8, which the assembly takes for granted.

#include <ipudef.h>

typedef unsigned short count;

#define KERNEL(result, name, ...)                                              \
  result name(__VA_ARGS__), name##_tuned(__VA_ARGS__)

KERNEL(float, dot, const float *a, const float *b, count n);
KERNEL(void, scale, float *restrict to, const float *from, count n, float k);
KERNEL(void, axpy, float *restrict y, const float *x, count n, float a);
KERNEL(void, window_sum, float *restrict to, const float *from, count n);
KERNEL(void, cubic, float *restrict y, const float *x, count n, float a,
       float b, float c, float d);
KERNEL(void, matrix_vector, float *restrict y, const float *matrix,
       const float *x, count n);
KERNEL(int, integer_sum, const int *a, count n);
KERNEL(void, histogram, int *restrict bins, const unsigned char *data, count n);
KERNEL(unsigned, length, const char *text);

// The C for these is told of the alignment, and is compiled with -ffast-math.
KERNEL(float, fast_dot, const float *a, const float *b, count n);
KERNEL(float, half_dot, const half *a, const half *b, count n);
KERNEL(void, half_relu, half *restrict to, const half *from, count n);
// The two arrays share no bank, which only the assembly can rely on.
KERNEL(void, scale_across_banks, float *restrict to, const float *from, count n,
       float k);

#endif // IPU_TEST_BENCH_INPUTS_KERNELS_H
