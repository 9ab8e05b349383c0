//===-- compare.c ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Comparisons that raise no exception for a quiet NaN. Each gives 0 or -1.

static int is_nan(float value) {
  unsigned bits;
  __builtin_memcpy(&bits, &value, sizeof bits);
  return bits << 1 > 0xff000000;
}

#define COMPARE(name, if_unordered, if_ordered)                                \
  int __strict_f32cmp_##name(float a, float b) {                               \
    if (is_nan(a) || is_nan(b))                                                \
      return -(if_unordered);                                                  \
    /* Keeps the comparison from being hoisted above the test. */              \
    volatile float ordered = a;                                                \
    a = ordered;                                                               \
    return -(if_ordered);                                                      \
  }
#define COMPARE_BOTH_WAYS(name, operator)                                      \
  COMPARE(o##name, 0, a operator b)                                            \
  COMPARE(u##name, 1, a operator b)

COMPARE_BOTH_WAYS(eq, ==)
COMPARE_BOTH_WAYS(ne, !=)
COMPARE_BOTH_WAYS(gt, >)
COMPARE_BOTH_WAYS(ge, >=)
COMPARE_BOTH_WAYS(lt, <)
COMPARE_BOTH_WAYS(le, <=)
COMPARE(ord, 0, 1)
COMPARE(uno, 1, 0)
