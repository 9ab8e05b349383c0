// fma rounds once. The operands are random, and made to cancel or to underflow.
// RUN: clang-19 -fno-builtin %s -o %t.host -lm && %t.host > %t.expected
// RUN: clang -march=ipu21 -O1 %s -o %t && ipu-run %t | diff - %t.expected

#include <math.h>
#include <stdio.h>

#ifndef ROUNDS
#define ROUNDS 300
#endif

static unsigned long long next(void) {
  static unsigned long long state = 1;
  state = state * 6364136223846793005 + 1442695040888963407;
  return state >> 11;
}

// Few digits make ties likely.
static double pick(int exponents) {
  unsigned long long digits = next();
  int zeros = next() >> 20 & 1 ? 0 : (next() >> 20) % 52;
  double value = ldexp(digits >> zeros << zeros,
                       (int)((next() >> 20) % (2 * exponents)) - exponents - 53);
  return next() >> 20 & 1 ? value : -value;
}

static void show(double value) {
  union { double value; unsigned long long bits; } u = {value};
  printf("%016llx ", u.bits);
}

int main(void) {
  for (int round = 0; round != ROUNDS; ++round) {
    double x = pick(30), y = pick(30), z = pick(80);
    show(fma(x, y, z));
    show(fma(x, y, -(x * y)));
    show(fma(ldexp(x, -520), ldexp(y, -520), ldexp(z, -1040)));
    show(fma(ldexp(x, 510), ldexp(y, 510), ldexp(z, 940)));
    show(fmaf(x, y, z));
    puts("");
  }
  // Rounding to double first would make this a tie.
  volatile float nearly = 0x1.000002p0f;
  show(fmaf(nearly, 0x1.fffffcp-25f, nearly));
  puts("");
}
