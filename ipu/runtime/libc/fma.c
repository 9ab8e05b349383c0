//===-- fma.c -------------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// newlib's fma rounds twice, which is what its callers are trying to avoid.

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef unsigned _BitInt(128) Wide;

/// The magnitude is `digits` times two to the `exponent`.
struct Term {
  Wide digits;
  int exponent;
  bool negative;
};

static struct Term split(double value) {
  int exponent;
  uint64_t digits = ldexp(frexp(fabs(value), &exponent), DBL_MANT_DIG);
  return (struct Term){digits, exponent - DBL_MANT_DIG, value < 0};
}

/// Bit 0 remembers whether anything was shifted out.
static void set_exponent(struct Term *term, int exponent) {
  int shift = exponent - term->exponent;
  Wide digits = term->digits;
  if (shift <= 0)
    term->digits = digits << -shift;
  else if (shift < 128)
    term->digits = digits >> shift | (digits << (128 - shift) != 0);
  else
    term->digits = digits != 0;
  term->exponent = exponent;
}

/// Rounds to a format with `precision` digits and C's `min_exponent`.
static double fuse(double x, double y, double z, int precision,
                   int min_exponent) {
  if (!isfinite(x) || !isfinite(y) || x == 0 || y == 0)
    return x * y + z;
  if (!isfinite(z))
    return z;
  if (z == 0)
    return x * y;

  struct Term sum = split(x), factor = split(y), addend = split(z);
  sum.digits *= factor.digits;
  sum.exponent += factor.exponent;
  sum.negative ^= factor.negative;

  // The larger term reaches bit 125, which leaves room for a carry.
  int product_top = sum.exponent + 2 * DBL_MANT_DIG;
  int addend_top = addend.exponent + DBL_MANT_DIG;
  int exponent = (product_top > addend_top ? product_top : addend_top) - 126;
  set_exponent(&sum, exponent);
  set_exponent(&addend, exponent);
  if (sum.negative == addend.negative)
    sum.digits += addend.digits;
  else if (sum.digits > addend.digits)
    sum.digits -= addend.digits;
  else
    sum = (struct Term){addend.digits - sum.digits, exponent, addend.negative};
  if (sum.digits == 0)
    return 0;

  // Keep two bits below the result's last, and round to even.
  int top = exponent + 128 - __builtin_clzg(sum.digits);
  int last = (top > min_exponent ? top : min_exponent) - precision;
  set_exponent(&sum, last - 2);
  uint64_t digits = (sum.digits + 1 + (sum.digits >> 2 & 1)) >> 2;
  return ldexp(sum.negative ? -(double)digits : digits, last);
}

double fma(double x, double y, double z) {
  return fuse(x, y, z, DBL_MANT_DIG, DBL_MIN_EXP);
}

float fmaf(float x, float y, float z) {
  return fuse(x, y, z, FLT_MANT_DIG, FLT_MIN_EXP);
}
