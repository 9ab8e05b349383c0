//===-- vector_math.c -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The maths functions that compilers call for half and for vectors, each done
// lane by lane in float.

#include <ipudef.h>
#include <math.h>

#define VECTOR(type, lanes, name, parameters, ...)                             \
  type type##_##name parameters {                                              \
    type result;                                                               \
    for (int i = 0; i != lanes; ++i)                                           \
      result[i] = name##f(__VA_ARGS__);                                        \
    return result;                                                             \
  }
#define VECTORS(name, PARAMETERS, ...)                                         \
  VECTOR(half2, 2, name, PARAMETERS(half2), __VA_ARGS__)                       \
  VECTOR(half4, 4, name, PARAMETERS(half4), __VA_ARGS__)                       \
  VECTOR(float2, 2, name, PARAMETERS(float2), __VA_ARGS__)

#define ONE(type) (type x)
#define TWO(type) (type x, type y)
#define THREE(type) (type x, type y, type z)

VECTORS(sin, ONE, x[i])
VECTORS(cos, ONE, x[i])
VECTORS(log10, ONE, x[i])
VECTORS(pow, TWO, x[i], y[i])
VECTORS(fmod, TWO, x[i], y[i])
VECTORS(fma, THREE, x[i], y[i], z[i])

half half_sin(half x) { return sinf(x); }
half half_cos(half x) { return cosf(x); }
half half_log10(half x) { return log10f(x); }
half half_pow(half x, half y) { return powf(x, y); }
half half_fmod(half x, half y) { return fmodf(x, y); }
half half_fma(half x, half y, half z) { return fmaf(x, y, z); }
