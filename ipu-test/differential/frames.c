// Frames beyond the reach of each kind of offset, dynamic and over-aligned ones.
// RUN: %compare %s --tile=-Wl,--defsym=__stack_size=200000
// RUN: %compare %s --tile=-Wl,--defsym=__stack_size=200000 --tile=-fstack-check \
// RUN:   --tile=-g -fno-omit-frame-pointer

#include "Inputs/Digest.h"

typedef int Int2 __attribute__((vector_size(8)));
typedef float Float2 __attribute__((vector_size(8)));

static NOINLINE void touch(void *start, size_t size) {
  ((volatile char *)start)[0] = size;
  ((volatile char *)start)[size - 1] = size >> 8;
}

static NOINLINE int many(int a, long long b, char c, double d, float e, short f,
                         float g, float h, float i, float j, float k, float l,
                         Int2 m, Float2 n, long long o) {
  MIX(a + b + c + f + o + m[0] - m[1]);
  MIX(d + e + g * h + i * j + k * l + n[0] / n[1]);
  return c;
}

// Stack arguments both ways, locals at both ends, and spills of every class.
#define FRAME(name, size, alignment, dynamic)                                  \
  static NOINLINE int name(int a, int b, int c, int d, char e, short f,        \
                           long long g) {                                      \
    volatile char first = a;                                                   \
    volatile Float2 pair = {b, c};                                             \
    _Alignas(alignment) char block[size];                                      \
    volatile short last = d;                                                   \
    char *extra = dynamic ? __builtin_alloca(e) : block;                       \
    Int2 words = HIDE((Int2){e, f});                                           \
    Float2 reals = pair;                                                       \
    touch(block, size);                                                        \
    touch(extra, e);                                                           \
    for (int i = 0; i < HIDE(2); ++i) {                                        \
      a += many(a, g, first, b, c, last, d, e, f, 1, 2, 3, words, reals, g);   \
      b ^= a, c += b, d -= c, words += words, reals += pair;                   \
    }                                                                          \
    MIX(HIDE((uintptr_t)block) % alignment);                                   \
    return block[0] + block[size - 1] + extra[e - 1] + first + last + d;       \
  }

#define FRAMES(X)                                                              \
  X(small, 24, 4, 0) X(bytes, 4090, 4, 0) X(words, 16380, 4, 0)                \
  X(signed_16, 32760, 8, 0) X(unsigned_16, 65530, 4, 0) X(huge, 150000, 4, 0)  \
  X(small_dynamic, 24, 4, 1) X(huge_dynamic, 70000, 4, 1)                      \
  X(aligned, 24, 64, 0) X(aligned_dynamic, 24, 32, 1)                          \
  X(aligned_huge, 70000, 8192, 0) X(aligned_huge_dynamic, 40000, 256, 1)       \
  X(padded, 24, 32768, 0)
FRAMES(FRAME)

static NOINLINE int trace(int rows, int columns, int matrix[rows][columns]) {
  int sum = sizeof *matrix;
  for (int i = 0; i < rows && i < columns; ++i)
    sum += matrix[i][i];
  return sum;
}

static void variable_lengths(void) {
  // The stack would run out unless each iteration gave its arrays back.
  for (int n = 1; n < 400; n += HIDE(1)) {
    char outer[1000 + n];
    touch(outer, sizeof outer);
    for (int rows = 1; rows < 4; ++rows) {
      int matrix[rows][n % 7 + 1];
      for (int i = 0; i < rows * (n % 7 + 1); ++i)
        matrix[i / (n % 7 + 1)][i % (n % 7 + 1)] = i * n;
      if (rows == n % 5)
        break;
      MIX(trace(rows, n % 7 + 1, matrix));
    }
    MIX(outer[0] + outer[999 + n]);
  }

  int count = 0;
again:;
  _Alignas(64) double backward[HIDE(300)];
  touch(backward, sizeof backward);
  MIX(HIDE((uintptr_t)backward) % 64);
  if (++count < 200)
    goto again;
}

static void allocations(void) {
  struct Node {
    struct Node *next;
    long long value;
  } *list = 0;
  for (int i = 0; i < HIDE(20); ++i) {
    struct Node *node = __builtin_alloca(sizeof *node + i);
    *node = (struct Node){list, i};
    list = node;
    many(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, (Int2){i}, (Float2){1, 2}, i);
  }
  for (; list; list = list->next)
    MIX(list->value);
  MIX(HIDE((uintptr_t)__builtin_alloca_with_align(HIDE(3), 1024)) % 128);
}

static NOINLINE unsigned ackermann(unsigned m, unsigned n) {
  return !m ? n + 1 : ackermann(m - 1, n ? ackermann(m, n - 1) : 1);
}

int main(void) {
#define RUN_FRAME(name, ...)                                                   \
  MIX(HIDE(&name)(1, 2, 3, 4, 13, -6, 1LL << 40));                             \
  REPORT(#name);
  FRAMES(RUN_FRAME)
  RUN(variable_lengths);
  RUN(allocations);
  printf("%u\n", ackermann(HIDE(3), 4));
}
