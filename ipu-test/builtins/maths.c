// Every maths function in every shape, inline and from the runtime. The expected
// values are Python's.
// RUN: for mode in -mworker -msupervisor -mboth; do \
// RUN:   for level in -O0 -O2 "-O1 -fno-builtin"; do %run $mode $level || exit; done; done
// RUN: %run -O2 -DFOLD
// RUN: clang -O2 -S %s -o - | FileCheck %s \
// RUN:   --implicit-check-not='call {{.*(sqrt|exp|log2|logf|tanh|sigm|half|float2)}}'
// CHECK: f32oorx

#include "Inputs/Expect.h"
#include <ipu_vector_math.h>
#include <math.h>

static void near(int line, float found, float wanted, float error) {
  expect(line, fabsf(found - wanted) <= error * fabsf(wanted));
}

#define ONE(Type, ...) V(Type, __VA_ARGS__)
#define TWO(Type, ...) ONE(Type, __VA_ARGS__), V(Type, 0) - V(Type, __VA_ARGS__)
#define THREE(Type, ...) TWO(Type, __VA_ARGS__), V(Type, __VA_ARGS__)

// The arguments are x, -x and x, where x is 2.5 and then 0.75.
#define TRY(name, ARGUMENTS, first, second)                                    \
  do {                                                                         \
    near(__LINE__, name##f(ARGUMENTS(float, 2.5)), first, 1e-6);               \
    near(__LINE__, half_##name(ARGUMENTS(half, 2.5)), first, 1e-3);            \
    float2 floats = float2_##name(ARGUMENTS(float2, 2.5, .75));                \
    half2 two = half2_##name(ARGUMENTS(half2, 2.5, .75));                      \
    half4 four = half4_##name(ARGUMENTS(half4, 2.5, .75, .75, 2.5));           \
    for (int i = 0; i < 2; ++i) {                                              \
      near(__LINE__, floats[i], i ? second : first, 1e-6);                     \
      near(__LINE__, two[i], i ? second : first, 1e-3);                        \
      near(__LINE__, four[i], i ? second : first, 1e-3);                       \
      near(__LINE__, four[3 - i], i ? second : first, 1e-3);                   \
    }                                                                          \
  } while (0)

int main(void) {
  TRY(sqrt, ONE, 1.5811388, 0.8660254);
  TRY(rsqrt, ONE, 0.63245553, 1.1547005);
  TRY(exp, ONE, 12.182494, 2.117);
  TRY(exp2, ONE, 5.6568542, 1.6817928);
  TRY(log, ONE, 0.91629073, -0.28768207);
  TRY(log2, ONE, 1.3219281, -0.4150375);
  TRY(log10, ONE, 0.39794001, -0.12493874);
  TRY(sin, ONE, 0.59847214, 0.68163876);
  TRY(cos, ONE, -0.80114362, 0.73168887);
  TRY(tanh, ONE, 0.9866143, 0.63514895);
  TRY(sigmoid, ONE, 0.92414182, 0.6791787);
  TRY(floor, ONE, 2, 0);
  TRY(ceil, ONE, 3, 1);
  TRY(trunc, ONE, 2, 0);
  TRY(rint, ONE, 2, 1);
  TRY(nearbyint, ONE, 2, 1);
  TRY(round, ONE, 3, 1);
  TRY(fabs, -ONE, 2.5, 0.75);
  TRY(pow, TWO, 0.10119289, 1.2408065);
  TRY(copysign, TWO, -2.5, -0.75);
  TRY(fmin, TWO, -2.5, -0.75);
  TRY(fmax, TWO, 2.5, 0.75);
  TRY(fma, THREE, -3.75, 0.1875);
  return failures;
}
