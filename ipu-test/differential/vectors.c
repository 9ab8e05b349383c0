// Generic vectors of every shape. Each line takes one size, so that the code
// fits a tile at -O0.
// RUN: %compare %s -DLANES=1
// RUN: %compare %s -DLANES=2
// RUN: %compare %s -DLANES=4
// RUN: %compare %s -DLANES=8

#include "Inputs/Digest.h"

#define VECTOR(T) T __attribute__((vector_size(LANES * sizeof(T))))
#define EACH_LANE for (int lane = 0; lane < LANES; ++lane)

#if LANES == 1
#define SHUFFLE 1
#elif LANES == 2
#define SHUFFLE 3, 0
#elif LANES == 4
#define SHUFFLE 7, 0, 2, 5
#else
#define SHUFFLE 15, 0, 2, 9, 9, 4, 12, 1
#endif

#define COMMON(T)                                                              \
  MIX(a + b);                                                                  \
  MIX(a - b);                                                                  \
  MIX(a * b);                                                                  \
  MIX(a / b);                                                                  \
  MIX(-a + (T)3);                                                              \
  MIX(a < b);                                                                  \
  MIX(a >= b);                                                                 \
  MIX(a == c);                                                                 \
  MIX(__builtin_shufflevector(a, b, SHUFFLE));                                 \
  MIX(__builtin_convertvector(a, VECTOR(signed char)));                        \
  MIX(__builtin_convertvector(a, VECTOR(int)));                                \
  MIX(__builtin_convertvector(a, VECTOR(float)));                              \
  MIX(HIDE(index) ? a : b);                                                    \
  c[index] = b[LANES - 1 - index];                                             \
  c[0] += a[LANES - 1];

#define BITWISE(T)                                                             \
  MIX(a % b);                                                                  \
  MIX((a & b) + (a | c) + (b ^ ~c));                                           \
  MIX((b & 15) << (a & 3));                                                    \
  MIX(a >> (b & 7));                                                           \
  MIX(a >> 2);

#define REINTERPRET(T)                                                         \
  MIX((unsigned char __attribute__((vector_size(sizeof a))))a + 1);            \
  MIX((short __attribute__((vector_size(sizeof a))))a >> 1);

// With these arguments, each shape is passed in registers and on the stack.
#define TEST(T, EXTRA)                                                         \
  static NOINLINE VECTOR(T) apply_##T(int index, VECTOR(T) a, float between,   \
                                      VECTOR(T) b, VECTOR(T) c) {              \
    COMMON(T)                                                                  \
    EXTRA(T)                                                                   \
    MIX(between);                                                              \
    return c;                                                                  \
  }                                                                            \
  static void test_##T(void) {                                                 \
    VECTOR(T) a = {0}, b = {0}, c = {0};                                       \
    for (int round = 0; round < HIDE(3); ++round) {                            \
      EACH_LANE {                                                              \
        a[lane] = (lane * 37 + round * 71) % 201 - 100;                        \
        b[lane] = (lane * 22 + round * 58) % 120 - 61;                         \
        c[lane] = lane % 2 ? a[lane] : round;                                  \
      }                                                                        \
      MIX(HIDE(&apply_##T)(round % LANES, a, round, b, c));                    \
    }                                                                          \
  }

#define TYPES(X)                                                               \
  X(int8_t, BITWISE) X(uint8_t, BITWISE) X(int16_t, BITWISE)                   \
  X(uint16_t, BITWISE) X(int32_t, BITWISE) X(uint32_t, BITWISE)                \
  X(int64_t, BITWISE) X(float, REINTERPRET) X(double, REINTERPRET)
TYPES(TEST)

int main(void) {
#define RUN_TYPE(T, EXTRA) RUN(test_##T);
  TYPES(RUN_TYPE)
}
