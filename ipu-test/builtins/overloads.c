// Each overload is the builtin that its first argument selects, in C and C++.
// RUN: for options in -O0 "-O2 -xc++" "-O0 -xc++ -DNAMESPACE" "-O2 -xc++ -DINTRINSICS"; do \
// RUN:   %run $options || exit; done
// RUN: not clang -msupervisor -c %s -o %t.o 2>&1 | FileCheck %s
// CHECK: overloads.c:{{.*}} error: '__builtin_ipu_f32min' needs 'worker' code

#include "Inputs/Expect.h"

#ifdef NAMESPACE
namespace library {
#endif

#ifdef INTRINSICS
#include <ipu_intrinsics>
#define ANY(name) ipu::name
#define KEYWORD(name, spelling) ipu::spelling
#else
#include <ipu_builtins.h>
#define ANY(name) __builtin_ipu_##name
#define KEYWORD(name, spelling) __builtin_ipu_##name
#endif

#define SAME(overload, builtin, ...)                                           \
  do {                                                                         \
    __typeof__(builtin(__VA_ARGS__)) exact = builtin(__VA_ARGS__);             \
    EXPECT(overload(__VA_ARGS__), __typeof__(exact), exact);                   \
  } while (0)

static float f = -1.5, g = 3;
static float2 f2 = {-1.5, 2}, g2 = {1, 2}, odd2 = {__builtin_inff(), __builtin_nanf("")};
static half2 h2 = {-1.5, 2}, i2 = {1, 2};
static half4 h4 = {-1.5, 2, 7, 0}, i4 = {1, 2, -3, 5};

#define LANEWISE(name)                                                         \
  SAME(ANY(name), IPU(f32##name), f, g);                                       \
  SAME(ANY(name), IPU(f32v2##name), f2, g2);                                   \
  SAME(ANY(name), IPU(f16v2##name), h2, i2);                                   \
  SAME(ANY(name), IPU(f16v4##name), h4, i4)
#define TEST(name)                                                             \
  SAME(ANY(name), IPU(name##_f32), odd2[0]);                                   \
  SAME(ANY(name), IPU(name##_v2f32), odd2);                                    \
  SAME(ANY(name), IPU(name##_v2f16), __builtin_convertvector(odd2, half2));    \
  SAME(ANY(name), IPU(name##_v4f16), h4)
#define FUNCTION(name, single)                                                 \
  SAME(ANY(name), single, g);                                                  \
  SAME(ANY(name), IPU(f16v2##name), i2)
#define LOGIC(overload, stem)                                                  \
  SAME(overload, IPU(stem##i32), 12, 10);                                      \
  SAME(overload, IPU(stem##i32), 12u, 10u);                                    \
  SAME(overload, IPU(stem##f32), f, g);                                        \
  SAME(overload, IPU(stem##v2f32), f2, g2)

static void pure(void) {
  LANEWISE(min);
  LANEWISE(max);
  LANEWISE(absadd);
  LANEWISE(absmax);
  LANEWISE(cmpeq);
  LANEWISE(cmpne);
  LANEWISE(cmpgt);
  LANEWISE(cmpge);
  LANEWISE(cmplt);
  LANEWISE(cmple);
  SAME(ANY(clamp), IPU(f32clamp), f, g2);
  SAME(ANY(clamp), IPU(f32v2clamp), f2, g2);
  SAME(ANY(clamp), IPU(f16v2clamp), h2, i2);
  SAME(ANY(clamp), IPU(f16v4clamp), h4, i2);
  SAME(KEYWORD(class, classify), IPU(f32class), odd2[1]);
  SAME(KEYWORD(class, classify), IPU(f32v2class), f2 * odd2[1]);
  SAME(KEYWORD(class, classify), IPU(f16v2class), h2 * (half)odd2[1]);
  SAME(KEYWORD(class, classify), IPU(f16v4class), h4 * (half)odd2[1]);
  TEST(isfinite);
  TEST(isinf);
  TEST(isnan);
  FUNCTION(exp, __builtin_expf);
  FUNCTION(exp2, __builtin_exp2f);
  FUNCTION(ln, __builtin_logf);
  FUNCTION(log2, __builtin_log2f);
  FUNCTION(tanh, __builtin_tanhf);
  FUNCTION(sigm, IPU(f32sigm));
  LOGIC(KEYWORD(and, bitwise_and), and_);
  LOGIC(ANY(andc), andc_);
  LOGIC(KEYWORD(or, bitwise_or), or_);
  SAME(KEYWORD(not, bitwise_not), IPU(not_f32), f);
  SAME(KEYWORD(not, bitwise_not), IPU(not_v2f32), f2);
  SAME(ANY(sum), IPU(f16v2sum), h2);
  SAME(ANY(sum), IPU(f16v4sum), h4);
}

enum { FP_CLR = 1, ZERO_ACCUMULATORS = 8, TAS = 8 };

static void stateful(void) {
  ANY(uput)(2.5f, TAS);
  EXPECT(IPU(ugetf)(TAS), float, 2.5);
  ANY(uput)(-3, 8u);
  EXPECT(IPU(uget)(TAS), unsigned, -3u);
  ANY(uput)(7u, TAS);
  EXPECT(IPU(uget)(TAS), unsigned, 7);

  ANY(uput)(ZERO_ACCUMULATORS, FP_CLR);
  ANY(cmac)(h4, i4);
  EXPECT(ANY(gina)(f2, 0), float2, 2.5, -21);
  ANY(cmac)(h2, i2);
  EXPECT(ANY(gina)(h2, 0), half2, 2.5, 0);

  float always = __builtin_bit_cast(float, 1 << 16);
  EXPECT(ANY(rmask)(f2, always), float2, -1.5, 2);
  EXPECT(ANY(rmask)(h4, 0.0f), half4, 0, 0, 0, 0);
}

#ifdef NAMESPACE
}
using namespace library;
#endif

int main(void) {
  pure();
  stateful();
  return failures;
}
