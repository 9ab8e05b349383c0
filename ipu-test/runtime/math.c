// Every function of <math.h> agrees with the host's, in both modes. A program
// that uses them all fits ipu2 and ipu21, and those for float fit ipu1.
// DEFINE: %{check} = ipu-run %t | %python %S/Inputs/compare-numbers.py %t.expected
// RUN: clang-19 -w -fno-builtin %s -o %t.host -lm && %t.host > %t.expected
// RUN: clang -march=ipu21 -fno-builtin %s -o %t && %{check}
// RUN: clang -march=ipu2 -O2 -msupervisor %s -o %t && %{check}
// RUN: clang-19 -w -fno-builtin -DONLY_FLOAT %s -o %t.host -lm && %t.host > %t.expected
// RUN: clang -march=ipu1 -O2 -DONLY_FLOAT %s -o %t && %{check}

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double inputs[] = {0, -0.0, 0.3, -0.75, 1, 2.5, -3.5, 21, 37.1,
                                1e-9, INFINITY, -INFINITY, NAN};
enum { COUNT = sizeof inputs / sizeof *inputs };

// Bits are quicker to print than digits.
__attribute__((noinline)) static void show(double value) {
  unsigned words[2];
  memcpy(words, &value, sizeof words);
  printf(" %08x%08x", words[1], words[0]);
}

// Each expression uses x and y. Its line gives the precision and the results.
#define CASE(type, name, pairs, expression)                                    \
  static double name##_##type(type x, type y) {                                \
    int n = 0;                                                                 \
    type whole;                                                                \
    return expression;                                                         \
  }
#define ENTRY(type, name, pairs, expression)                                   \
  {#name, pairs, name##_##type},

#define ONE(X, type, f, name) X(type, name, 0, name##f(x))
#define TWO(X, type, f, name) X(type, name, 1, name##f(x, y))
#define TO_INTEGER(X, type, f, name)                                           \
  X(type, name, 0, isfinite(x) && x ? name##f(x) : 0)
#define ALL(X, T, f)                                                           \
  ONE(X, T, f, acos) ONE(X, T, f, asin) ONE(X, T, f, atan) ONE(X, T, f, cos)   \
  ONE(X, T, f, sin) ONE(X, T, f, tan) ONE(X, T, f, acosh) ONE(X, T, f, asinh)  \
  ONE(X, T, f, atanh) ONE(X, T, f, cosh) ONE(X, T, f, sinh) ONE(X, T, f, tanh) \
  ONE(X, T, f, exp) ONE(X, T, f, exp2) ONE(X, T, f, expm1) ONE(X, T, f, log)   \
  ONE(X, T, f, log10) ONE(X, T, f, log1p) ONE(X, T, f, log2)                   \
  ONE(X, T, f, logb) ONE(X, T, f, cbrt) ONE(X, T, f, fabs) ONE(X, T, f, sqrt)  \
  ONE(X, T, f, erf) ONE(X, T, f, erfc) ONE(X, T, f, lgamma)                    \
  ONE(X, T, f, tgamma) ONE(X, T, f, ceil) ONE(X, T, f, floor)                  \
  ONE(X, T, f, nearbyint) ONE(X, T, f, rint) ONE(X, T, f, round)               \
  ONE(X, T, f, trunc) X(T, roundeven, 0, __builtin_roundeven##f(x))            \
  TWO(X, T, f, atan2) TWO(X, T, f, hypot) TWO(X, T, f, pow) TWO(X, T, f, fmod) \
  TWO(X, T, f, remainder) TWO(X, T, f, copysign) TWO(X, T, f, fdim)            \
  TO_INTEGER(X, T, f, ilogb) TO_INTEGER(X, T, f, lrint)                        \
  TO_INTEGER(X, T, f, llrint) TO_INTEGER(X, T, f, lround)                      \
  TO_INTEGER(X, T, f, llround)                                                 \
  X(T, fmax, 1, x || y ? fmax##f(x, y) : 0)                                    \
  X(T, fmin, 1, x || y ? fmin##f(x, y) : 0)                                    \
  X(T, nextafter, 1, x ? nextafter##f(x, y) - x : 0)                           \
  X(T, nexttoward, 1, x ? nexttoward##f(x, y) - x : 0)                         \
  X(T, remquo, 1, (whole = remquo##f(x, y, &n), whole + n % 8))                \
  X(T, frexp, 0, (whole = frexp##f(x, &n), whole + n))                         \
  X(T, modf, 0, (y = modf##f(x, &whole), y + 2 * whole))                       \
  X(T, ldexp, 0, ldexp##f(x, 7)) X(T, scalbn, 0, scalbn##f(x, -7))             \
  X(T, scalbln, 0, scalbln##f(x, 70)) X(T, fma, 1, fma##f(x, y, x))            \
  X(T, nan, 0, nan##f(""))                                                     \
  X(T, classify, 0, (fpclassify(x) == FP_ZERO) + 2 * !isnormal(x) +            \
                    4 * !isinf(x) + 8 * !isnan(x) + 16 * !signbit(x))          \
  X(T, compare, 1, isless(x, y) + 2 * isgreaterequal(x, y) +                   \
                   4 * islessgreater(x, y) + 8 * isunordered(x, y))

#define TEST(type, f)                                                          \
  ALL(CASE, type, f)                                                           \
  static void test_##type(void) {                                              \
    static const struct {                                                      \
      const char *name;                                                        \
      int pairs;                                                               \
      double (*function)(type, type);                                          \
    } cases[] = {ALL(ENTRY, type, f)};                                         \
    for (unsigned c = 0; c != sizeof cases / sizeof *cases; ++c)               \
      for (int j = 0; j != (cases[c].pairs ? COUNT : 1); ++j) {                \
        printf(#type " %s/%d", cases[c].name, j);                              \
        for (int i = 0; i != COUNT; ++i)                                       \
          show(cases[c].function(inputs[i], inputs[j]));                       \
        puts("");                                                              \
      }                                                                        \
  }

TEST(float, f)
#ifndef ONLY_FLOAT
TEST(double, )
#endif

int main(void) {
  test_float();
#ifndef ONLY_FLOAT
  test_double();
#endif
}
