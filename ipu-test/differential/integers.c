// Arithmetic at every width, on the values where carries and immediates change.
// RUN: %compare %s

#include "Inputs/Digest.h"

static volatile const uint64_t values[] = {
    0, 1, 2, 7, 0x7f, 0x80, 0xff, 0x1000, 0x7fff, 0x8000, 0xffff, 0x10000,
    0x7fffffff, 0x80000000, 0xffffffff, 0x100000000, 0x123456789abcdef,
    INT64_MAX, INT64_MIN, -0x8001, -0x8000, -3, -1};

#define ARITHMETIC(T, Unsigned)                                                \
  static NOINLINE void pair_##T(T a, T b) {                                    \
    Unsigned x = a, y = b;                                                     \
    MIX((T)(x + y));                                                           \
    MIX((T)(x - y));                                                           \
    MIX((T)(1u * x * y));                                                      \
    MIX((T)((a & b) + 1u * (x | ~y) + (x & ~y) + ~(x ^ y)));                   \
    MIX((a < b) | (a <= b) << 1 | (a > b) << 2 | (a >= b) << 3 |               \
        (a == b) << 4 | (a != b) << 5);                                        \
    MIX(a < b ? a : b);                                                        \
    MIX(a >= b ? a : b);                                                       \
    if (b != 0 && !(b == (T)-1 && a < 0)) {                                    \
      MIX((T)(a / b));                                                         \
      MIX((T)(a % b));                                                         \
    }                                                                          \
  }                                                                            \
  static NOINLINE void single_##T(T a) {                                       \
    for (unsigned count = 0; count < 8 * sizeof a; ++count) {                  \
      MIX((T)(1u * (Unsigned)a << count));                                     \
      MIX((T)(a >> count));                                                    \
    }                                                                          \
    MIX(a / 3 ^ a / 7 ^ a / 10 ^ a / 16 ^ a / 1000000007 ^ a / (T)-5);         \
    MIX(a % 3 ^ a % 7 ^ a % 10 ^ a % 16 ^ a % 1000000007 ^ a % (T)-5);         \
    MIX(a / 0x100000001);                                                      \
    MIX((int64_t)a);                                                           \
    MIX((int8_t)a + (int16_t)a + (uint8_t)a + (uint16_t)a + (_Bool)a);         \
  }                                                                            \
  static void test_##T(void) {                                                 \
    EACH(i, values) {                                                          \
      single_##T(values[i]);                                                   \
      EACH(j, values) pair_##T(values[i], values[j]);                          \
    }                                                                          \
  }

ARITHMETIC(int8_t, uint8_t)
ARITHMETIC(uint8_t, uint8_t)
ARITHMETIC(int16_t, uint16_t)
ARITHMETIC(uint16_t, uint16_t)
ARITHMETIC(int32_t, uint32_t)
ARITHMETIC(uint32_t, uint32_t)
ARITHMETIC(int64_t, uint64_t)
ARITHMETIC(uint64_t, uint64_t)

static void widening_products(void) {
  EACH(i, values) EACH(j, values) {
    MIX((int64_t)(int32_t)values[i] * (int32_t)values[j]);
    MIX((uint64_t)(uint32_t)values[i] * (uint32_t)values[j]);
    MIX((int32_t)((int64_t)(int32_t)values[i] * (uint32_t)values[j] >> 32));
  }
}

static void constant_shifts(void) {
#define SHIFT(n)                                                               \
  MIX(values[i] << n ^ values[i] >> n ^ (int64_t)values[i] >> n)
  EACH(i, values) {
    SHIFT(1);
    SHIFT(16);
    SHIFT(31);
    SHIFT(32);
    SHIFT(33);
    SHIFT(63);
  }
}

static NOINLINE void note(uint32_t value) { MIX(value); }

// Each comparison is a value, a branch and a selection.
#define COMPARE(test)                                                          \
  note(test);                                                                  \
  x = HIDE(x);                                                                 \
  if (test)                                                                    \
    note(2);                                                                   \
  x = HIDE(x);                                                                 \
  note(test ? x : ~x);

#define AROUND(k)                                                              \
  for (uint32_t step = 0; step < 3; ++step) {                                  \
    uint32_t x = HIDE((uint32_t)k - 1 + step), y = HIDE(0x9e3779b9u);          \
    note(y + k), note(k - y), note(y * k), note(y & k), note(y | k);           \
    note(y ^ k), note((int)x < k ? x : k), note((int)x > k ? x : k);           \
    COMPARE(x == k) COMPARE(x != k) COMPARE(x < k) COMPARE(x > k)              \
    COMPARE((int)x <= k) COMPARE((int)x >= k)                                  \
  }

static void immediates(void) {
  AROUND(0) AROUND(-1) AROUND(0xfff) AROUND(0x1000) AROUND(-0x1000)
  AROUND(0x7fff) AROUND(0x8000) AROUND(-0x8000) AROUND(-0x8001)
  AROUND(0xffff) AROUND(0x10000) AROUND(0xfffff) AROUND(0x100000)
  AROUND(-0x100000) AROUND(INT32_MAX) AROUND(INT32_MIN)
}

int main(void) {
  RUN(test_int8_t);
  RUN(test_uint8_t);
  RUN(test_int16_t);
  RUN(test_uint16_t);
  RUN(test_int32_t);
  RUN(test_uint32_t);
  RUN(test_int64_t);
  RUN(test_uint64_t);
  RUN(widening_products);
  RUN(constant_shifts);
  RUN(immediates);
}
