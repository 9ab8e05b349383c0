// RUN: %compare %s

#include "Inputs/Digest.h"
#include <stdarg.h>

typedef struct { char bytes[1]; } Tiny;
typedef struct { char bytes[7]; } Odd;
typedef struct { float x, y; } Point;
typedef struct { int words[40]; } Big;
typedef struct { _Alignas(16) int words[4]; } Aligned;
typedef union { double real; long long integer; } Either;
typedef struct {} Empty;
typedef char Char4 __attribute__((vector_size(4)));
typedef short Short2 __attribute__((vector_size(4)));
typedef float Float2 __attribute__((vector_size(8)));
typedef int Int4 __attribute__((vector_size(16)));
typedef _Complex float ComplexFloat;
typedef _Complex double ComplexDouble;
typedef long long LongLong;
typedef long double LongDouble;
typedef const char *Pointer;

// A value at an odd and at an even slot, read twice over.
#define ROUND_TRIP(T)                                                          \
  static NOINLINE void list_##T(va_list list) {                                \
    for (int i = 0; i < 2; ++i) {                                              \
      MIX(va_arg(list, T));                                                    \
      MIX(va_arg(list, int));                                                  \
    }                                                                          \
  }                                                                            \
  static NOINLINE void take_##T(int first, ...) {                              \
    va_list list, copy;                                                        \
    va_start(list, first);                                                     \
    va_copy(copy, list);                                                       \
    MIX(va_arg(list, T));                                                      \
    list_##T(copy);                                                            \
    MIX(va_arg(list, int) + first);                                            \
    va_end(copy);                                                              \
    va_end(list);                                                              \
  }                                                                            \
  static void test_##T(void) {                                                 \
    T values[2];                                                               \
    fill(values, sizeof values, sizeof(T));                                    \
    take_##T(1, values[0], 2, values[1], 3);                                   \
  }

#define TYPES(X)                                                               \
  X(int) X(LongLong) X(double) X(LongDouble) X(Pointer) X(Tiny) X(Odd)         \
  X(Point) X(Big) X(Aligned) X(Either) X(Empty) X(Char4) X(Short2) X(Float2)   \
  X(Int4) X(ComplexFloat) X(ComplexDouble) X(_Float16)
TYPES(ROUND_TRIP)

// Named arguments of each kind come before the list, and a float comes back.
static NOINLINE float named(char a, float b, long long c, Point d, Float2 e,
                            double f, ...) {
  va_list list;
  va_start(list, f);
  MIX(a + b + c + d.y + e[1] + f);
  MIX(va_arg(list, int));
  MIX(va_arg(list, int));
  double promoted = va_arg(list, double);
  va_end(list);
  va_start(list, f);
  MIX(va_arg(list, int));
  va_end(list);
  return promoted;
}

static NOINLINE Big sum(int count, ...) {
  Big result = {{0}};
  va_list list;
  va_start(list, count);
  while (count--)
    result.words[count] = va_arg(list, long long) * 3;
  va_end(list);
  return result;
}

static void mixtures(void) {
  MIX(named(-1, 2.5f, 1LL << 33, (Point){3, 4}, (Float2){5, 6}, 7, (char)-8,
            (unsigned short)65535, 9.25f));
  Big (*volatile indirect)(int, ...) = sum;
  MIX(indirect(3, 5LL, -6LL, 7LL));
  printf("%d %lld %s %c %.3f %g %llx\n", -1, -5000000000LL, "text", 'c', 2.5f,
         1e100, 0x123456789abcULL);
}

int main(void) {
#define RUN_TYPE(T) RUN(test_##T);
  TYPES(RUN_TYPE)
  RUN(mixtures);
}
