// The random builtins, against the published generator and their distributions.
// RUN: %run -O0
// RUN: %run -O2

#include "Inputs/Expect.h"

enum { PRNG_0_0 = 3, PRNG_0_1, PRNG_1_0, PRNG_1_1, DRAWS = 2000 };

static unsigned long long s0 = 0x0123456789abcdef, s1 = 0xfedcba9876543211;

static unsigned long long xoroshiro128aox(void) {
  unsigned long long x = s0 ^ s1, n = s0 & s1;
  s0 = __builtin_rotateleft64(s0, 55) ^ x ^ x << 14;
  s1 = __builtin_rotateleft64(x, 36);
  return x ^ (__builtin_rotateleft64(n, 1) | __builtin_rotateleft64(n, 2));
}

#define CHECK_DRAWS(draw, limit, mean, variance)                               \
  do {                                                                         \
    float sum = 0, squares = 0;                                                \
    for (int i = 0; i < DRAWS; ++i) {                                          \
      float x = (draw) - (mean);                                               \
      TRUE(__builtin_fabsf(x) <= (limit));                                     \
      sum += x, squares += x * x;                                              \
    }                                                                          \
    TRUE(__builtin_fabsf(sum / DRAWS) < 0.1f * __builtin_sqrtf(variance));     \
    TRUE(__builtin_fabsf(squares / DRAWS / (variance) - 1) < 0.15f);           \
  } while (0)

int main(void) {
  IPU(uput)(s0, PRNG_0_0), IPU(uput)(s0 >> 32, PRNG_0_1);
  IPU(uput)(s1, PRNG_1_0), IPU(uput)(s1 >> 32, PRNG_1_1);
  for (int i = 0; i < 3; ++i) {
    EXPECT(IPU(urand64)(), unsigned long long, xoroshiro128aox());
    EXPECT(IPU(urand32)(), unsigned, xoroshiro128aox());
    // A draw that is not used still counts.
    IPU(urand32)(), xoroshiro128aox();
  }

  CHECK_DRAWS(IPU(urand_f32)(), 0.5f, 0, 1.f / 12);
  CHECK_DRAWS(IPU(urand_f16)(), 0.5f, 0, 1.f / 12);
  CHECK_DRAWS(IPU(f32v2grand)()[i % 2], 5.8125f, 0, 1);
  CHECK_DRAWS(IPU(f16v2grand)()[i % 2], 5.8125f, 0, 1);

  // A lane is kept one time in four.
  float chance = __builtin_bit_cast(float, V(int, 0x4000));
  CHECK_DRAWS(IPU(f32v2rmask)(V(float2, 4, 4), chance)[i % 2], 3, 1, 3);
  CHECK_DRAWS(IPU(f16v4rmask)(V(half4, 4, 4, 4, 4), chance)[i % 4], 3, 1, 3);
  return failures;
}
