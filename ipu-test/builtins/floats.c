// A worker's builtins for floats and halves, against known values.
// RUN: for options in -O0 -O2 "-O2 -DFOLD" "-Os -ffast-math -march=ipu21"; do \
// RUN:   %run $options || exit; done

#include "Inputs/Expect.h"

#define BITS(type, ...) __builtin_bit_cast(type, __VA_ARGS__)

static void bits(void) {
  float s = BITS(float, V(int, 0x3f0c)), t = BITS(float, V(int, 0x350a));
  EXPECT(BITS(int, IPU(and_f32)(s, t)), int, 0x3508);
  EXPECT(BITS(int, IPU(andc_f32)(s, t)), int, 0x0a04);
  EXPECT(BITS(int, IPU(or_f32)(s, t)), int, 0x3f0e);
  EXPECT(BITS(int, IPU(not_f32)(s)), int, ~0x3f0c);
  float2 u = (float2)V(int2, 12, 3), v = (float2)V(int2, 10, 6);
  EXPECT((int2)IPU(and_v2f32)(u, v), int2, 8, 2);
  EXPECT((int2)IPU(andc_v2f32)(u, v), int2, 4, 1);
  EXPECT((int2)IPU(or_v2f32)(u, v), int2, 14, 7);
  EXPECT((int2)IPU(not_v2f32)(u), int2, ~12, ~3);
  EXPECT((int2)IPU(roll32)(u, v), int2, 3, 10);
  EXPECT((int2)IPU(sort4x32lo)(u, v), int2, 12, 10);
  EXPECT((int2)IPU(sort4x32hi)(u, v), int2, 3, 6);
}

// Each shape takes as many of the four lanes as it has.
#define f32(a, b, c, d) a
#define f32v2(a, b, c, d) a, b
#define f16v2(a, b, c, d) a, b
#define f16v4(a, b, c, d) a, b, c, d

#define CHECK_SHAPE(shape, Type, Limits, Mask)                                 \
  do {                                                                         \
    Type s = V(Type, shape(-5, 2, 7, 1)), t = V(Type, shape(3, 2, -1, 4));     \
    EXPECT(IPU(shape##absadd)(s, t), Type, shape(8, 4, 8, 5));                 \
    EXPECT(IPU(shape##absmax)(s, t), Type, shape(5, 2, 7, 4));                 \
    EXPECT(IPU(shape##max)(s, t), Type, shape(3, 2, 7, 4));                    \
    EXPECT(IPU(shape##min)(s, t), Type, shape(-5, 2, -1, 1));                  \
    EXPECT(IPU(shape##clamp)(s, V(Limits, -2, 1.5)), Type,                     \
           shape(-2, 1.5, 1.5, 1));                                            \
    EXPECT(BITS(Mask, IPU(shape##cmpeq)(s, t)), Mask, shape(0, -1, 0, 0));     \
    EXPECT(BITS(Mask, IPU(shape##cmpne)(s, t)), Mask, shape(-1, 0, -1, -1));   \
    EXPECT(BITS(Mask, IPU(shape##cmpgt)(s, t)), Mask, shape(0, 0, -1, 0));     \
    EXPECT(BITS(Mask, IPU(shape##cmpge)(s, t)), Mask, shape(0, -1, -1, 0));    \
    EXPECT(BITS(Mask, IPU(shape##cmplt)(s, t)), Mask, shape(-1, 0, 0, -1));    \
    EXPECT(BITS(Mask, IPU(shape##cmple)(s, t)), Mask, shape(-1, -1, 0, -1));   \
  } while (0)

static void arithmetic(void) {
  CHECK_SHAPE(f32, float, float2, int);
  CHECK_SHAPE(f32v2, float2, float2, int2);
  CHECK_SHAPE(f16v2, half2, half2, short2);
  CHECK_SHAPE(f16v4, half4, half2, short4);
  EXPECT(IPU(f16tof32)(V(half, -0.75)), float, -0.75);
  EXPECT(IPU(f16v2maxc)(V(half2, 1, 3)), half, 3);
  EXPECT(IPU(f16v4maxc)(V(half4, 1, 3, 7, 5)), half2, 3, 7);
  EXPECT(IPU(f16v2sum)(V(half2, 2048, 1)), float, 2049);
  EXPECT(IPU(f16v4sum)(V(half4, 1, 2, 4, 8)), float2, 3, 12);
}

// Only the classes of NaNs are known: 1 if it signals, and 2 if not.
static void classes(void) {
  EXPECT(IPU(f32class)(BITS(float, V(int, 0x7fc00000))), int, 2);
  EXPECT(IPU(f32v2class)((float2)V(int2, 0x7f800001, -1)), short2, 1, 2);
  EXPECT(IPU(f16v2class)((half2)V(short2, -1, 0x7c01)), short2, 2, 1);
  EXPECT(IPU(f16v4class)((half4)V(short4, -1, 0x7c01, 0x7c01, -1)), short4, 2,
         1, 1, 2);
}

static void transcendental(void) {
  EXPECT(IPU(f16v2exp)(V(half2, 0, 1)), half2, 1, 2.718282);
  EXPECT(IPU(f16v2exp)(V(half2, 12, 0)), half2, 65504, 1);
  EXPECT(IPU(f16v2exp2)(V(half2, 3, 0.5)), half2, 8, 1.414214);
  EXPECT(IPU(f16v2ln)(V(half2, 1, 10)), half2, 0, 2.302585);
  EXPECT(IPU(f16v2log2)(V(half2, 8, 10)), half2, 3, 3.321928);
  EXPECT(IPU(f16v2tanh)(V(half2, 0, 1)), half2, 0, 0.761594);
  EXPECT(IPU(f16v2sigm)(V(half2, 0, 1)), half2, 0.5, 0.731059);
  EXPECT(IPU(f32sigm)(V(float, 1)), float, 0.7310585786);
}

enum { FP_CLR = 1, ZERO_ACCUMULATORS = 8, TAS = 8 };

static void accumulators(void) {
  const float2 none = {0, 0};
  IPU(uput)(ZERO_ACCUMULATORS, FP_CLR);
  IPU(f16v2cmac)(V(half2, 1, 2), V(half2, 3, 4));
  IPU(f16v4cmac)(V(half4, 1, 1, 2, 3), V(half4, 10, 20, 5, 7));
  EXPECT(IPU(f32v2gina)(none, 0), float2, 41, 31);

  IPU(f32v2aop)(V(float2, 2, 3), V(float2, 5, 7), 0);
  EXPECT(IPU(f32v2gina)(none, 0), float2, 10, 15);
  EXPECT(IPU(f16v2gina)(V(half2, 0, 0), 0), half2, 14, 21);

  IPU(uputf)(V(float, 10), TAS);
  EXPECT(IPU(ugetf)(TAS), float, 10);
  EXPECT(IPU(uget)(TAS), unsigned, 0x41200000);
  EXPECT(IPU(ugetf)(256 + TAS), float, 10);
  EXPECT(IPU(f32v2axpy)(V(float2, 1, 2), V(float2, 3, 4)), float2, 0, 0);
  EXPECT(IPU(f32v2axpy)(none, none), float2, 31, 42);
}

int main(void) {
  bits();
  arithmetic();
  classes();
  transcendental();
  accumulators();
  return failures;
}
