//===-- gamma.c -----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// newlib's tgamma is exp(lgamma(x)), which misses even small factorials. That
// formula is accurate between 1 and 2, and the recurrence leads there.

#define _DEFAULT_SOURCE
#include <math.h>

double tgamma(double x) {
  if (x == 0)
    return 1 / x;
  if (isnan(x) || (x < 0 && x == floor(x)))
    return NAN;
  if (x > 172)
    return INFINITY;
  if (x < -190)
    return fmod(floor(x), 2) ? -0.0 : 0.0;

  double factor = 1;
  while (x >= 2)
    factor *= --x;
  for (; x < 1; ++x)
    factor /= x;
  int sign;
  return factor * exp(lgamma_r(x, &sign));
}

float tgammaf(float x) { return tgamma(x); }
