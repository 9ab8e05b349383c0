// The builtins that every mode has, against known values.
// RUN: for mode in -mworker -msupervisor -mboth; do \
// RUN:   for level in -O0 -O2 "-O2 -DFOLD"; do %run $mode $level || exit; done; done

#include "Inputs/Expect.h"

// A function of the program may have a builtin's name, less its prefix.
static int ipu_swap8(void) { return 7; }

static void bits(void) {
  EXPECT(IPU(and_i32)(V(int, 12), V(int, 10)), int, 8);
  EXPECT(IPU(andc_i32)(V(int, 12), V(int, 10)), int, 4);
  EXPECT(IPU(or_i32)(V(int, 12), V(int, 10)), int, 14);
  EXPECT(IPU(cms)(V(int, 0)), unsigned, 31);
  EXPECT(IPU(cms)(V(int, 0x100)), unsigned, 22);
  EXPECT(IPU(cms)(V(int, -3)), unsigned, 29);
  EXPECT(IPU(bitrev8)(V(unsigned, 0x0102c00f)), unsigned, 0x804003f0);
}

static void bytes(void) {
  unsigned s = V(unsigned, 0xa3a2a1a0), t = V(unsigned, 0xb3b2b1b0);
  EXPECT(IPU(swap8)(s), unsigned, 0xa2a3a0a1);
  EXPECT(IPU(sort8)(s), unsigned, 0xa3a1a2a0);
  EXPECT(IPU(sort8x8lo)(s, t), unsigned, 0xb2b0a2a0);
  EXPECT(IPU(sort8x8hi)(s, t), unsigned, 0xb3b1a3a1);
  EXPECT(IPU(shuf8x8lo)(s, t), unsigned, 0xb1a1b0a0);
  EXPECT(IPU(shuf8x8hi)(s, t), unsigned, 0xb3a3b2a2);
  EXPECT(IPU(roll8l)(s, t), unsigned, 0xb2b1b0a3);
  EXPECT(IPU(roll8r)(s, t), unsigned, 0xb0a3a2a1);
  TRUE(ipu_swap8() == 7);
}

#define INF __builtin_inff()
#define NAN __builtin_nanf("")

static void classes(void) {
  EXPECT(IPU(isfinite_f32)(V(float, 3)), int, 1);
  EXPECT(IPU(isfinite_f32)(V(float, NAN)), int, 0);
  EXPECT(IPU(isinf_f32)(V(float, -INF)), int, 1);
  EXPECT(IPU(isinf_f32)(V(float, NAN)), int, 0);
  EXPECT(IPU(isnan_f32)(V(float, NAN)), int, 1);
  EXPECT(IPU(isnan_f32)(V(float, INF)), int, 0);
  EXPECT(IPU(isfinite_v2f32)(V(float2, INF, 0)), int2, 0, 1);
  EXPECT(IPU(isinf_v2f32)(V(float2, INF, NAN)), int2, 1, 0);
  EXPECT(IPU(isnan_v2f32)(V(float2, INF, NAN)), int2, 0, 1);
  EXPECT(IPU(isfinite_v2f16)(V(half2, 65504, NAN)), short2, 1, 0);
  EXPECT(IPU(isinf_v2f16)(V(half2, 65504, -INF)), short2, 0, 1);
  EXPECT(IPU(isnan_v2f16)(V(half2, NAN, 1)), short2, 1, 0);
  half4 mixed = V(half4, 1, INF, NAN, -INF);
  EXPECT(IPU(isfinite_v4f16)(mixed), short4, 1, 0, 0, 0);
  EXPECT(IPU(isinf_v4f16)(mixed), short4, 0, 1, 0, 1);
  EXPECT(IPU(isnan_v4f16)(mixed), short4, 0, 0, 1, 0);
}

int main(void) {
  bits();
  bytes();
  classes();
  return failures;
}
