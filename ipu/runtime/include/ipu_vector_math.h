//===-- ipu_vector_math.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_IPU_VECTOR_MATH_H
#define IPU_RUNTIME_INCLUDE_IPU_VECTOR_MATH_H

// Maths for half and for vectors, lane by lane. Each NAME below has the forms
// half_NAME, half2_NAME, half4_NAME and float2_NAME.

#include <ipudef.h>

#ifdef __cplusplus
extern "C" {
#endif

/// 1 / sqrt(x).
float rsqrtf(float __x);
/// 1 / (1 + exp(-x)).
float sigmoidf(float __x);

#define __IPU_ONE(type) (type __x)
#define __IPU_TWO(type) (type __x, type __y)
#define __IPU_THREE(type) (type __x, type __y, type __z)
#define __IPU_MATH_FUNCTIONS(X)                                                \
  X(sqrt, __IPU_ONE)                                                           \
  X(rsqrt, __IPU_ONE)                                                          \
  X(cbrt, __IPU_ONE)                                                           \
  X(exp, __IPU_ONE)                                                            \
  X(exp2, __IPU_ONE)                                                           \
  X(expm1, __IPU_ONE)                                                          \
  X(log, __IPU_ONE)                                                            \
  X(log2, __IPU_ONE)                                                           \
  X(log10, __IPU_ONE)                                                          \
  X(log1p, __IPU_ONE)                                                          \
  X(sin, __IPU_ONE)                                                            \
  X(cos, __IPU_ONE)                                                            \
  X(tan, __IPU_ONE)                                                            \
  X(asin, __IPU_ONE)                                                           \
  X(acos, __IPU_ONE)                                                           \
  X(atan, __IPU_ONE)                                                           \
  X(sinh, __IPU_ONE)                                                           \
  X(cosh, __IPU_ONE)                                                           \
  X(tanh, __IPU_ONE)                                                           \
  X(asinh, __IPU_ONE)                                                          \
  X(acosh, __IPU_ONE)                                                          \
  X(atanh, __IPU_ONE)                                                          \
  X(sigmoid, __IPU_ONE)                                                        \
  X(erf, __IPU_ONE)                                                            \
  X(erfc, __IPU_ONE)                                                           \
  X(lgamma, __IPU_ONE)                                                         \
  X(tgamma, __IPU_ONE)                                                         \
  X(fabs, __IPU_ONE)                                                           \
  X(floor, __IPU_ONE)                                                          \
  X(ceil, __IPU_ONE)                                                           \
  X(trunc, __IPU_ONE)                                                          \
  X(rint, __IPU_ONE)                                                           \
  X(nearbyint, __IPU_ONE)                                                      \
  X(round, __IPU_ONE)                                                          \
  X(pow, __IPU_TWO)                                                            \
  X(atan2, __IPU_TWO)                                                          \
  X(hypot, __IPU_TWO)                                                          \
  X(fmod, __IPU_TWO)                                                           \
  X(remainder, __IPU_TWO)                                                      \
  X(fdim, __IPU_TWO)                                                           \
  X(copysign, __IPU_TWO)                                                       \
  X(fmin, __IPU_TWO)                                                           \
  X(fmax, __IPU_TWO)                                                           \
  X(fma, __IPU_THREE)

#define __IPU_MATH(name, PARAMETERS)                                           \
  half half_##name PARAMETERS(half);                                           \
  half2 half2_##name PARAMETERS(half2);                                        \
  half4 half4_##name PARAMETERS(half4);                                        \
  float2 float2_##name PARAMETERS(float2);
__IPU_MATH_FUNCTIONS(__IPU_MATH)
#undef __IPU_MATH

#ifdef __cplusplus
}
#endif

#endif // IPU_RUNTIME_INCLUDE_IPU_VECTOR_MATH_H
