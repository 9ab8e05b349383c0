//===-- vector_math.c -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The functions of <ipu_vector_math.h>, each done lane by lane in float. They
// serve other compilers, pointers, strict functions and -fno-builtin.

#include <ipu_vector_math.h>

static inline float rsqrt(float x) { return 1 / __builtin_sqrtf(x); }
static inline float sigmoid(float x) { return 1 / (1 + __builtin_expf(-x)); }

// A program may well have its own functions of these names.
#define WEAK __attribute__((weak))
WEAK float rsqrtf(float x) { return rsqrt(x); }
WEAK float sigmoidf(float x) { return sigmoid(x); }

#define ONE(x, y, z) (x)
#define TWO(x, y, z) (x, y)
#define THREE(x, y, z) (x, y, z)

#define VECTOR(type, lanes, name, function, LIST)                              \
  WEAK type type##_##name LIST(type x, type y, type z) {                       \
    type result;                                                               \
    for (int i = 0; i != lanes; ++i)                                           \
      result[i] = function LIST(x[i], y[i], z[i]);                             \
    return result;                                                             \
  }
#define SHAPES(name, function, LIST)                                           \
  WEAK half half_##name LIST(half x, half y, half z) {                         \
    return function LIST(x, y, z);                                             \
  }                                                                            \
  VECTOR(half2, 2, name, function, LIST)                                       \
  VECTOR(half4, 4, name, function, LIST)                                       \
  VECTOR(float2, 2, name, function, LIST)
#define STANDARD(name, LIST) SHAPES(name, __builtin_##name##f, LIST)

SHAPES(rsqrt, rsqrt, ONE)
SHAPES(sigmoid, sigmoid, ONE)
STANDARD(sqrt, ONE)
STANDARD(cbrt, ONE)
STANDARD(exp, ONE)
STANDARD(exp2, ONE)
STANDARD(expm1, ONE)
STANDARD(log, ONE)
STANDARD(log2, ONE)
STANDARD(log10, ONE)
STANDARD(log1p, ONE)
STANDARD(sin, ONE)
STANDARD(cos, ONE)
STANDARD(tan, ONE)
STANDARD(asin, ONE)
STANDARD(acos, ONE)
STANDARD(atan, ONE)
STANDARD(sinh, ONE)
STANDARD(cosh, ONE)
STANDARD(tanh, ONE)
STANDARD(asinh, ONE)
STANDARD(acosh, ONE)
STANDARD(atanh, ONE)
STANDARD(erf, ONE)
STANDARD(erfc, ONE)
STANDARD(lgamma, ONE)
STANDARD(tgamma, ONE)
STANDARD(fabs, ONE)
STANDARD(floor, ONE)
STANDARD(ceil, ONE)
STANDARD(trunc, ONE)
STANDARD(rint, ONE)
STANDARD(nearbyint, ONE)
STANDARD(round, ONE)
STANDARD(pow, TWO)
STANDARD(atan2, TWO)
STANDARD(hypot, TWO)
STANDARD(fmod, TWO)
STANDARD(remainder, TWO)
STANDARD(fdim, TWO)
STANDARD(copysign, TWO)
STANDARD(fmin, TWO)
STANDARD(fmax, TWO)
STANDARD(fma, THREE)
