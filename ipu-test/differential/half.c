// A worker's half arithmetic neither overflows to infinity nor takes one in, so
// these values stay in range.
// RUN: %compare %s

#include "Inputs/Digest.h"

typedef _Float16 H;
typedef H H2 __attribute__((vector_size(4)));
typedef H H4 __attribute__((vector_size(8)));
typedef H H8 __attribute__((vector_size(16)));

static volatile const H values[] = {0,     -0.0, 1,      -1,     0.1,  0.333,
                                    -2.5,  7,    -100.5, 255.75, 6e-5, 6e-8,
                                    __builtin_nanf("")};

static NOINLINE void pair(H a, H b) {
  MIX_REAL((H)(a + b));
  MIX_REAL((H)(a - b));
  MIX_REAL((H)(a * b));
  if (b > 0.01f || b < -0.01f)
    MIX_REAL((H)(a / b));
  MIX((a < b) | (a <= b) << 1 | (a > b) << 2 | (a >= b) << 3 | (a == b) << 4 |
      (a != b) << 5 | __builtin_isunordered(a, b) << 6);
  MIX_REAL((H)(a < b ? a : b));
}

static void arithmetic(void) {
  EACH(i, values) {
    MIX_REAL((H)-values[i]);
    MIX((H)__builtin_copysignf(values[4], 1 - 2.f * (i & 1)));
    MIX(__builtin_copysignf(HIDE(3.f), values[i]));
    EACH(j, values) pair(values[i], values[j]);
  }
}

static void conversions(void) {
  EACH(i, values) {
    H a = values[i];
    MIX_REAL((float)a);
    MIX_REAL((double)a);
    if (a == a)
      MIX((short)a + 3 * (int)a + 5 * (long long)a + (_Bool)a);
    if (a >= 0)
      MIX((unsigned char)a + 3 * (unsigned)a + 5 * (unsigned long long)a);
  }
  for (int n = -60001; n < 60000; n += 2049) {
    MIX((H)HIDE(n));
    MIX((H)HIDE((long long)n));
    MIX((H)HIDE((unsigned)n % 60000));
    MIX((H)HIDE(n / 7.f));
    MIX((H)HIDE(n / 1e9));
  }
  // Rounding to a float first would make this a tie.
  MIX((H)HIDE(1 + 0x1p-11 + 0x1p-40));
}

static NOINLINE H nine(H a, int n, H b, H c, float d, H e, H f, H g, H h, H i) {
  H all[] = {a, n, b, c, d, e, f, g, h, i};
  mix_bytes(all, sizeof all);
  return h;
}

static void memory(void) {
  static struct __attribute__((packed)) {
    char before;
    H odd[3];
    char after;
  } packed = {1, {2, 3, 4}, 5};
  H even[5] = {0};
  packed.odd[HIDE(1)] = values[4];
  even[HIDE(3)] = packed.odd[HIDE(2)];
  even[HIDE(0)] = nine(values[4], 2, 3, 4, 5, 6, 7, values[5], values[6], 10);
  mix_bytes(&packed, sizeof packed);
  mix_bytes(even, sizeof even);
}

#define VECTORS(V)                                                             \
  static NOINLINE V combine_##V(V a, V b) {                                    \
    MIX(a + b);                                                                \
    MIX(a - b);                                                                \
    MIX(a < b);                                                                \
    MIX(a != b);                                                               \
    MIX(-a);                                                                   \
    return a * b;                                                              \
  }                                                                            \
  static void test_##V(void) {                                                 \
    V a = {0}, b = {0};                                                        \
    for (unsigned lane = 0; lane < sizeof a / 2; ++lane) {                     \
      a[lane] = values[lane + 2];                                              \
      b[lane] = values[9 - lane];                                              \
    }                                                                          \
    MIX(combine_##V(a, b));                                                    \
    MIX(a / b);                                                                \
    MIX((H)a[HIDE(1)]);                                                        \
  }

VECTORS(H2)
VECTORS(H4)
VECTORS(H8)

int main(void) {
  RUN(arithmetic);
  RUN(conversions);
  RUN(memory);
  RUN(test_H2);
  RUN(test_H4);
  RUN(test_H8);
}
