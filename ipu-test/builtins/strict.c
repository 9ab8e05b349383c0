// Strict code raises each exception, even for a result that is known or unused.
// RUN: for level in -O0 -O2; do %run -Wno-unused-value $level || exit; done

#include "Inputs/Expect.h"
#include <ipu_vector_math.h>
#include <math.h>

#pragma STDC FENV_ACCESS ON

enum { FP_STS, FP_CLR };
enum { INVALID = 1, BY_ZERO = 2, OVERFLOWED = 4 };

#define RAISES(flags, ...)                                                     \
  (IPU(uput)(7, FP_CLR), (void)(__VA_ARGS__), TRUE(IPU(uget)(FP_STS) == (flags)))

int main(void) {
  float zero = 0, large = 1e30f, nan = __builtin_nanf("");
  half4 halves = {1, 2, 3, 60000};
  RAISES(0, large + zero);
  RAISES(BY_ZERO, large / zero);
  RAISES(OVERFLOWED, large * large);
  RAISES(OVERFLOWED, halves + halves);
  RAISES(OVERFLOWED, (half)large);
  RAISES(INVALID, sqrtf(-large));
  RAISES(BY_ZERO, logf(zero));
  RAISES(INVALID, half_sqrt(-1));
  RAISES(OVERFLOWED, half4_exp(halves));
  RAISES(0, isless(nan, zero));
  TRUE(!isless(nan, zero) && nan != zero && isless(zero, large));

  // An operation that is not reached raises nothing.
  RAISES(0, V(int, 0) ? large / zero : zero);
  return failures;
}
