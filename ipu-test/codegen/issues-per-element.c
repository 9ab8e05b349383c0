// The issues that a loop takes for each element, counted on the simulator.

// RUN: clang -march=ipu21 -O2 %s -o %t && ipu-run %t \
// RUN:   | FileCheck %s --match-full-lines
// RUN: clang -march=ipu2 -O2 -g %s -o %t && ipu-run %t \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 28 loops are within their limits

// RUN: clang -march=ipu21 -O2 -ffast-math %s -o %t && ipu-run %t \
// RUN:   | FileCheck %s --match-full-lines --check-prefix=FAST
// FAST: 34 loops are within their limits

#include <ipu.h>
#include <ipudef.h>
#include <stdio.h>

// Being external, the functions learn nothing from their callers.
#define LOOP __attribute__((noinline))
enum { N = 2048, CYCLES_PER_ISSUE = 6, SETUP_ISSUES = 40 };

// Each defines a dot product, two scaled copies and a reduction.
#define SPELLING(name, Count, header)                                          \
  LOOP float dot_##name(const float *a, const float *b, Count n) {             \
    float sum = 0;                                                             \
    header sum += a[i] * b[i];                                                 \
    return sum;                                                                \
  }                                                                            \
  LOOP void scale_##name(float *to, const float *from, float k, Count n) {     \
    header to[i] = k * from[i];                                                \
  }                                                                            \
  LOOP void restrict_##name(float *restrict to, const float *restrict from,    \
                            float k, Count n) {                                \
    header to[i] = k * from[i];                                                \
  }                                                                            \
  LOOP int sum_##name(const int *a, Count n) {                                 \
    int sum = 0;                                                               \
    header sum += a[i];                                                        \
    return sum;                                                                \
  }

SPELLING(narrow, unsigned short, for (unsigned short i = 0; i < n; ++i))
SPELLING(widened, unsigned short, for (int i = 0; i < n; ++i))
SPELLING(masked, unsigned, for (unsigned i = 0; i < (n & 0xffff); ++i))
SPELLING(assumed, int, __builtin_assume(n < 65536); for (int i = 0; i < n; ++i))
SPELLING(constant, int, for (int i = 0; i < N; ++i))
SPELLING(wide, int, for (int i = 0; i < n; ++i))

LOOP float dot_pointers(const float *a, const float *b, unsigned short n) {
  float sum = 0;
  while (n--)
    sum += *a++ * *b++;
  return sum;
}

LOOP void scale_pointers(float *to, const float *from, float k,
                         unsigned short n) {
  for (const float *end = from + n; from != end;)
    *to++ = k * *from++;
}

LOOP void restrict_pointers(float *restrict to, const float *from, float k,
                            unsigned short n) {
  for (; n; --n)
    *to++ = k * *from++;
}

LOOP int sum_pointers(const int *a, unsigned short n) {
  int sum = 0;
  for (const int *end = a + n; a < end; ++a)
    sum += *a;
  return sum;
}

#define ALIGN(pointer) pointer = __builtin_assume_aligned(pointer, 8)

LOOP float dot_aligned(const float *a, const float *b, unsigned short n) {
  ALIGN(a), ALIGN(b);
  float sum = 0;
  for (int i = 0; i < n; ++i)
    sum += a[i] * b[i];
  return sum;
}

LOOP void scale_aligned(float *to, const float *from, float k,
                        unsigned short n) {
  ALIGN(to), ALIGN(from);
  for (int i = 0; i < n; ++i)
    to[i] = k * from[i];
}

LOOP void restrict_aligned(float *restrict to, const float *restrict from,
                           float k, unsigned n) {
  ALIGN(to), ALIGN(from);
  __builtin_assume(n <= 65535);
  for (unsigned i = 0; i < n; ++i)
    to[i] = k * from[i];
}

LOOP half dot_halves(const half *a, const half *b, unsigned short n) {
  ALIGN(a), ALIGN(b);
  half sum = 0;
  for (int i = 0; i < n; ++i)
    sum += a[i] * b[i];
  return sum;
}

LOOP float dot_halves_widely(const half *a, const half *b, unsigned short n) {
  ALIGN(a), ALIGN(b);
  float sum = 0;
  for (int i = 0; i < n; ++i)
    sum += (float)a[i] * (float)b[i];
  return sum;
}

_Alignas(8) float x[N + 1], y[N + 1];
_Alignas(8) half g[N], h[N];
int integers[N];

LOOP float dot_globals(unsigned short n) {
  float sum = 0;
  for (int i = 0; i < n; ++i)
    sum += x[i] * y[i];
  return sum;
}

static int passed;
static volatile float result;

static void judge(const char *call, unsigned cycles, double limit) {
  unsigned issues = cycles / CYCLES_PER_ISSUE;
  if (issues >= N / 4 && issues <= limit * N + SETUP_ISSUES)
    ++passed;
  else
    printf("%s takes %u issues for %d elements\n", call, issues, N);
}

#define LIMIT(limit, call)                                                     \
  do {                                                                         \
    unsigned start = ipu_cycles();                                             \
    call;                                                                      \
    judge(#call, (unsigned)ipu_cycles() - start, limit);                       \
  } while (0)

// Nothing here is aligned to 8.
#define LIMITS(limit, name)                                                    \
  LIMIT(limit, result = dot_##name(x + 1, y + 1, N));                          \
  LIMIT(limit, scale_##name(x + 1, y + 1, 3, N));                              \
  LIMIT(limit, restrict_##name(x + 1, y + 1, 3, N));                           \
  LIMIT(limit, result = sum_##name(integers, N))

int main(void) {
  LIMITS(2, narrow);
  LIMITS(2, widened);
  LIMITS(2, masked);
  LIMITS(2, assumed);
  LIMITS(2, constant);
  LIMITS(2, pointers);
  LIMITS(3, wide);
#ifdef __FAST_MATH__
  LIMIT(1, result = dot_aligned(x, y, N));
  LIMIT(1, result = dot_globals(N));
  LIMIT(1, scale_aligned(x, y, 3, N));
  LIMIT(1, restrict_aligned(x, y, 3, N));
  LIMIT(0.5, result = dot_halves(g, h, N));
  LIMIT(0.5, result = dot_halves_widely(g, h, N));
#endif
  printf("%d loops are within their limits\n", passed);
}
