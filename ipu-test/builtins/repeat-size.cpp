// rptsize_t wraps as the counter of `rpt` does, and is an operand of assembly.
// RUN: %run -O0 -march=ipu1 -DMOST=4095
// RUN: %run -O2 -march=ipu21 -DMOST=65535

#include "Inputs/Expect.h"
#include <poplar/Loops.hpp>

static unsigned repeat(const rptsize_t count) {
  unsigned sum = 0;
  asm(".align 8\n{rpt %1, 0; fnop}\n{add %0, %0, 2; fnop}" : "+r"(sum) : "r"(count));
  return sum;
}

// Such as a vertex's Input<unsigned>.
struct Edge {
  unsigned number;
  operator const unsigned &() const { return number; }
};

int main() {
  TRUE(repeat(V(unsigned, 0x70005)) == 10);
  rptsize_t n = Edge{V(unsigned, 7)};
  asm("add %0, %0, 1" : "+r"(n));
  TRUE(n == 8 && n * 0x10000 == 0x80000 && n / 2u == 4);
  TRUE((n -= 9) == MOST && n++ == MOST && n == 0);
  TRUE(n-- == 0 && --n == MOST - 1 && (n >>= 1) == MOST / 2);
  return failures;
}
