// Workers flush single denormals to zero, so no float here comes near them.
// RUN: %compare %s

#include "Inputs/Digest.h"
#include <math.h>

static volatile const double reals[] = {
    0, -0.0, 1, -1, 0.5, -0.75, 1.5, 2.5, -2.5, 0.1, 1e-9, 127.9, -128.9, 255.5,
    65535.7, 8388609, 16777217, 2147483520, -2147483648.0, 4294967040.0, 1e15,
    -9.2e18, 1.8e19, 3e28, INFINITY, -INFINITY, NAN};
static volatile const uint64_t integers[] = {
    0, 1, 0x80, 0xffff, 0x1000001, 0x1000003, 0x7fffffff, 0x80000000, 0x80000081,
    0xffffffff, 0x20000000000001, 0x4000004000000001, 0x8000008000000001,
    INT64_MAX, INT64_MIN, -0x1000001, -1};

static NOINLINE void note(int value) { MIX(value); }

// Each comparison is a value, a branch and two selections.
#define COMPARE(test)                                                          \
  note(test);                                                                  \
  a = HIDE(a);                                                                 \
  if (test)                                                                    \
    note(2);                                                                   \
  a = HIDE(a);                                                                 \
  note(test ? 5 : 9);                                                          \
  a = HIDE(a);                                                                 \
  MIX_REAL(test ? a : b);
#define BOTH_WAYS(test) COMPARE(test) COMPARE(!(test))

#define TO_INTEGER(Integer, above, below)                                      \
  if (a > above && a < below)                                                  \
  MIX((Integer)a)

#define TESTS(T, name, suffix)                                                 \
  static NOINLINE void pair_##name(T a, T b) {                                 \
    MIX_REAL(a + b);                                                           \
    MIX_REAL(a - b);                                                           \
    MIX_REAL(a * b);                                                           \
    MIX_REAL(a / b);                                                           \
    BOTH_WAYS(a == b) BOTH_WAYS(a < b) BOTH_WAYS(a <= b) BOTH_WAYS(a > b)      \
    BOTH_WAYS(a >= b) BOTH_WAYS(isunordered(a, b))                             \
    BOTH_WAYS(islessgreater(a, b))                                             \
    MIX_REAL(__builtin_copysign##suffix(a, b));                                \
  }                                                                            \
  static NOINLINE void single_##name(T a) {                                    \
    MIX(-a);                                                                   \
    MIX(__builtin_fabs##suffix(a));                                            \
    MIX(!!isnan(a) | !!isinf(a) << 1 | !!isfinite(a) << 2 |                    \
        !!isnormal(a) << 3 | !!signbit(a) << 4 | (_Bool)a << 5);               \
    MIX_REAL((float)a);                                                        \
    MIX_REAL((double)a);                                                       \
    TO_INTEGER(int8_t, -129, 128);                                             \
    TO_INTEGER(uint8_t, -1, 256);                                              \
    TO_INTEGER(int16_t, -32769, 32768);                                        \
    TO_INTEGER(uint16_t, -1, 65536);                                           \
    TO_INTEGER(int32_t, -0x1.00001p31, 0x1p31);                                \
    TO_INTEGER(uint32_t, -1, 0x1p32);                                          \
    TO_INTEGER(int64_t, -0x1p63, 0x1p63);                                      \
    TO_INTEGER(uint64_t, -1, 0x1p64);                                          \
  }                                                                            \
  static NOINLINE void from_integer_##name(uint64_t n) {                       \
    MIX((T)(int8_t)n + (T)(uint16_t)n + (T)(_Bool)n);                          \
    MIX((T)(int32_t)n);                                                        \
    MIX((T)(uint32_t)n);                                                       \
    MIX((T)(int64_t)n);                                                        \
    MIX((T)n);                                                                 \
  }                                                                            \
  static void test_##name(void) {                                              \
    EACH(i, reals) {                                                           \
      single_##name(reals[i]);                                                 \
      EACH(j, reals) pair_##name(reals[i], reals[j]);                          \
    }                                                                          \
    EACH(i, integers) from_integer_##name(integers[i]);                        \
  }

TESTS(float, float, f)
TESTS(double, double, )
TESTS(long double, long_double, l)

// The functions whose results are exact, many of which are instructions.
#define LIBRARY(T, f)                                                          \
  static void library_##T(void) {                                              \
    EACH(i, reals) {                                                           \
      T a = reals[i];                                                          \
      MIX_REAL(floor##f(a));                                                   \
      MIX_REAL(ceil##f(a));                                                    \
      MIX_REAL(trunc##f(a));                                                   \
      MIX_REAL(round##f(a));                                                   \
      MIX_REAL(rint##f(a));                                                    \
      MIX_REAL(nearbyint##f(a));                                               \
      MIX_REAL(sqrt##f(a));                                                    \
      MIX_REAL(fmin##f(a, HIDE((T)2)));                                        \
      MIX_REAL(fmax##f(a, HIDE((T)-2)));                                       \
      MIX_REAL(fmod##f(a, 7));                                                 \
      MIX_REAL(ldexp##f(a, HIDE(-3)));                                         \
      if (fabs##f(a) < 1e9) {                                                  \
        int exponent;                                                          \
        MIX(frexp##f(a, &exponent));                                           \
        MIX(exponent + lrint##f(a) + 3 * llround##f(a));                       \
      }                                                                        \
    }                                                                          \
    MIX(__builtin_powi##f(HIDE((T)1.5), HIDE(7)));                             \
  }

LIBRARY(float, f)
LIBRARY(double, )

static void extreme_doubles(void) {
  MIX(HIDE(0x1p-1022) / 3);
  MIX(HIDE(0x1p-1074) * 0x1p100);
  MIX(HIDE(1e308) * 10);
  MIX((float)HIDE(1e308));
}

// More live values than there are registers, across calls.
static void pressure(void) {
  float a = HIDE(1.f), b = a + 1, c = b * b, d = c / 3, e = d - a, f = e * c;
  float g = f + b, h = g / 7, i = h * h, j = i - d, k = j + 0.1f;
  for (int round = 0; round < HIDE(5); ++round) {
    note(round);
    a += k, b -= j, c += i, d -= h, e += g, f -= a;
    g += b, h -= c, i += d, j -= e, k += f;
  }
  MIX(a + b + c + d + e + f + g + h + i + j + k);
}

int main(void) {
  RUN(test_float);
  RUN(test_double);
  RUN(test_long_double);
  RUN(library_float);
  RUN(library_double);
  RUN(extreme_doubles);
  RUN(pressure);
}
