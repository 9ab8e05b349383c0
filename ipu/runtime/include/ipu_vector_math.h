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
#define __IPU_MATH(name, PARAMETERS)                                           \
  half half_##name PARAMETERS(half);                                           \
  half2 half2_##name PARAMETERS(half2);                                        \
  half4 half4_##name PARAMETERS(half4);                                        \
  float2 float2_##name PARAMETERS(float2)

__IPU_MATH(sqrt, __IPU_ONE);
__IPU_MATH(rsqrt, __IPU_ONE);
__IPU_MATH(exp, __IPU_ONE);
__IPU_MATH(exp2, __IPU_ONE);
__IPU_MATH(log, __IPU_ONE);
__IPU_MATH(log2, __IPU_ONE);
__IPU_MATH(log10, __IPU_ONE);
__IPU_MATH(sin, __IPU_ONE);
__IPU_MATH(cos, __IPU_ONE);
__IPU_MATH(tanh, __IPU_ONE);
__IPU_MATH(sigmoid, __IPU_ONE);
__IPU_MATH(fabs, __IPU_ONE);
__IPU_MATH(floor, __IPU_ONE);
__IPU_MATH(ceil, __IPU_ONE);
__IPU_MATH(trunc, __IPU_ONE);
__IPU_MATH(rint, __IPU_ONE);
__IPU_MATH(nearbyint, __IPU_ONE);
__IPU_MATH(round, __IPU_ONE);
__IPU_MATH(pow, __IPU_TWO);
__IPU_MATH(fmod, __IPU_TWO);
__IPU_MATH(copysign, __IPU_TWO);
__IPU_MATH(fmin, __IPU_TWO);
__IPU_MATH(fmax, __IPU_TWO);
__IPU_MATH(fma, __IPU_THREE);

#undef __IPU_MATH
#undef __IPU_THREE
#undef __IPU_TWO
#undef __IPU_ONE

#ifdef __cplusplus
}
#endif

#endif // IPU_RUNTIME_INCLUDE_IPU_VECTOR_MATH_H
