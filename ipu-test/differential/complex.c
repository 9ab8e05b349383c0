// The host's library multiplies and divides with excess precision, so the
// operands are chosen to give exact results.
// RUN: %compare %s

#include "Inputs/Digest.h"
#include <complex.h>
#include <math.h>

#define TESTS(T, name)                                                         \
  static NOINLINE _Complex T combine_##name(_Complex T a, T scale,             \
                                            _Complex T b) {                    \
    MIX(a + b);                                                                \
    MIX(a - b);                                                                \
    MIX(a * b);                                                                \
    MIX(-a + ~b);                                                              \
    MIX((a == b) + 2 * (a != scale) + 4 * (_Bool)a);                           \
    MIX((_Complex float)a);                                                    \
    MIX((_Complex double)a);                                                   \
    MIX((_Complex long long)a);                                                \
    __real__ a *= scale;                                                       \
    return a / b;                                                              \
  }                                                                            \
  static void name(void) {                                                     \
    _Complex T values[] = {2 + 2i, -4 + 4i, 1 - 1i};                           \
    EACH(i, values) EACH(j, values)                                            \
      MIX(combine_##name(values[i], HIDE(3), values[j]) +                      \
          (_Complex T)(9 + 9i));                                               \
  }

TESTS(float, floats)
TESTS(double, doubles)
TESTS(signed char, chars)
TESTS(int, ints)
TESTS(long long, long_longs)

// Where the plain formula gives NaN, the runtime recovers an infinity.
static void infinities(void) {
  float complex single = __builtin_complex(HIDE(INFINITY), HIDE(NAN));
  double complex twice = single;
  MIX(!!isinf(crealf(single * (2 + I))));
  MIX(!!isinf(creal(twice * (2 + I))));
  MIX(!!isinf(crealf(HIDE(1 + I) / HIDE(0 * I))));
}

static void library(void) {
  MIX(cabsf(HIDE(3 + 4 * I)));
  MIX(cabs(HIDE(5.0 + 12 * I)));
  MIX(conjf(HIDE(3 + 4 * I)));
}

int main(void) {
  RUN(floats);
  RUN(doubles);
  RUN(chars);
  RUN(ints);
  RUN(long_longs);
  RUN(infinities);
  RUN(library);
}
