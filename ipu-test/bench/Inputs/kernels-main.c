//===-- kernels-main.c ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Prints the cycles of each kernel and of its assembly, and fails if their
// results differ. The data are small whole numbers, so that no sum is rounded.

#include "kernels.h"
#include <ipu.h>
#include <stdio.h>
#include <string.h>

enum { N = 1024, SIDE = 32 };

static _Alignas(8) float floats[2][N + 2];
static _Alignas(8) half halves[2][N];
static int integers[N];
static char text[N + 1];

static IPU_INTERLEAVED _Alignas(8) union {
  float floats[N];
  half halves[N];
  int integers[N];
} out, compiled;

#define CYCLES(statement)                                                      \
  ({                                                                           \
    memset(&out, 0, sizeof out);                                               \
    unsigned start = ipu_cycles();                                             \
    statement;                                                                 \
    (unsigned)ipu_cycles() - start;                                            \
  })

#define COMPARE(assignment, name, ...)                                         \
  do {                                                                         \
    unsigned idle = CYCLES();                                                  \
    unsigned in_c = CYCLES(assignment name(__VA_ARGS__)) - idle;               \
    compiled = out;                                                            \
    unsigned tuned = CYCLES(assignment name##_tuned(__VA_ARGS__)) - idle;      \
    if (memcmp(&out, &compiled, sizeof out))                                   \
      return fputs(#name " differs from its assembly\n", stderr), 1;           \
    printf(#name " %u %u\n", in_c, tuned);                                     \
  } while (0)

int main(void) {
  for (int i = 0; i < N; ++i) {
    halves[0][i] = floats[0][i] = integers[i] = i * 7 % 11 - 5;
    halves[1][i] = floats[1][i] = i % 5 - 1;
    text[i] = 'a' + i % 26;
  }
  COMPARE(*out.floats =, dot, floats[0], floats[1], N);
  COMPARE(, scale, out.floats, floats[0], N, 3);
  COMPARE(, axpy, out.floats, floats[0], N, 3);
  COMPARE(, window_sum, out.floats, floats[0], N);
  COMPARE(, cubic, out.floats, floats[0], N, 1, 2, 3, 4);
  COMPARE(, matrix_vector, out.floats, floats[0], floats[1], SIDE);
  COMPARE(*out.integers =, integer_sum, integers, N);
  COMPARE(, histogram, out.integers, (unsigned char *)text, N);
  COMPARE(*out.integers =, length, text);
  COMPARE(*out.floats =, fast_dot, floats[0], floats[1], N);
  COMPARE(*out.floats =, half_dot, halves[0], halves[1], N);
  COMPARE(, half_relu, out.halves, halves[0], N);
  COMPARE(, scale_across_banks, out.floats, floats[0], N, 3);
}
