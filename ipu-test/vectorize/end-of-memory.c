// These arrays end where memory does, so a read past one of them would fault.
// So would a misaligned access.
// RUN: for level in -O2 -O3 -Os; do \
// RUN:   clang -march=ipu21 $level -ffast-math %s -o %t && ipu-run %t || exit; done

#include <assert.h>
#include <ipudef.h>
#include <string.h>

#define END ((char *)0xe8000)

#define CHECK_SUMS(name, Element, Sum)                                         \
  __attribute__((noinline)) Sum name(const Element *x, unsigned short n) {     \
    Sum sum = 0;                                                               \
    for (int i = 0; i < n; ++i)                                                \
      sum += x[i] * x[i];                                                      \
    return sum;                                                                \
  }                                                                            \
  static void check_##name(void) {                                             \
    for (int n = 0; n < 40; ++n) {                                             \
      Element *x = (Element *)END - n;                                         \
      for (int i = 0; i < n; ++i)                                              \
        x[i] = 2;                                                              \
      assert(name(x, n) == 4 * n);                                             \
    }                                                                          \
  }

CHECK_SUMS(floats, float, float)
CHECK_SUMS(halves, half, half)
CHECK_SUMS(mixed, half, float)

// Takes the end of memory for the test.
__attribute__((used, section(".interleaved.room"))) static char room[256];

int main(void) {
  check_floats();
  check_halves();
  check_mixed();
}
