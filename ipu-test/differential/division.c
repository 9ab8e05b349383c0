// Divides words of every pair of lengths, and those at the edges.
// RUN: %compare %s

#include <limits.h>
#include <stdio.h>

static unsigned hash;

__attribute__((noinline)) static void mix(unsigned value) {
  hash = (hash ^ value) * 16777619;
}

// Each operation has a function, or a remainder would come from its quotient.
#define OPERATION(name, type, operator)                                        \
  __attribute__((noinline)) type name(type a, type b) { return a operator b; }
OPERATION(unsigned_quotient, unsigned, /)
OPERATION(unsigned_remainder, unsigned, %)
OPERATION(signed_quotient, int, /)
OPERATION(signed_remainder, int, %)

static void divide(unsigned a, unsigned b) {
  if (!b)
    return;
  mix(unsigned_quotient(a, b));
  mix(unsigned_remainder(a, b));
  if ((int)a == INT_MIN && (int)b == -1)
    return;
  mix(signed_quotient(a, b));
  mix(signed_remainder(a, b));
}

/// A number whose highest bit is \p bit, or one next to such a number.
static unsigned pick(unsigned bit, unsigned kind) {
  static unsigned state = 1;
  state = state * 1664525 + 1013904223;
  return kind < 3 ? (1u << bit) + kind - 1 : (state | 1u << 31) >> (31 - bit);
}

int main(void) {
  for (unsigned high = 0; high != 32; ++high) {
    for (unsigned low = 0; low != 32; ++low)
      for (unsigned kind = 0; kind != 16; ++kind) {
        unsigned a = pick(high, kind / 4), b = pick(low, kind % 4);
        divide(a, b);
        divide(-a, b);
        divide(a, -b);
        divide(-a, -b);
      }
    printf("%u: %x\n", high, hash);
  }
}
