// Valid C of the kinds that compilers' torture suites collect.
// RUN: %compare %s --tile=-Wl,--defsym=__stack_size=100000

#include "Inputs/Digest.h"
#include <stdarg.h>

static NOINLINE int sum(int count, ...) {
  va_list list;
  va_start(list, count);
  int total = 0;
  while (count--)
    total += va_arg(list, int) * count;
  va_end(list);
  return total;
}

// These arguments put the locals beyond the reach of any offset.
static void thousands_of_arguments(void) {
#define TEN 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
#define TIMES_3(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
#define TIMES_7(...) TIMES_3(__VA_ARGS__), TIMES_3(__VA_ARGS__), __VA_ARGS__
#define SEVERAL_HUNDRED TIMES_7(TIMES_7(TEN, 11, 12))
  volatile int local = 3;
  MIX(sum(4116, TIMES_7(SEVERAL_HUNDRED)) + local);
  MIX(local);
}

typedef struct { char bytes[20000]; } Huge;
typedef struct { _Alignas(64) int value; } Aligned;
typedef struct { int none[0]; } Empty;

static NOINLINE Huge bump(Empty nothing, Aligned by, Huge huge) {
  MIX(HIDE((uintptr_t)&by) % 64);
  huge.bytes[19999] += by.value;
  return huge;
}

static void extreme_structs(void) {
  static Huge huge;
  huge = bump((Empty){}, (Aligned){3}, huge);
  MIX(huge.bytes[19999]);
}

typedef float Float16 __attribute__((vector_size(64)));
typedef char Char32 __attribute__((vector_size(32)));

static NOINLINE Float16 square(Float16 a) { return a * a + a; }
static NOINLINE Char32 subtract(int n, Char32 a, Char32 b) { return a - b; }

static void long_vectors(void) {
  Char32 bytes[2];
  fill(bytes, sizeof bytes, 1);
  MIX(HIDE(&subtract)(0, bytes[0], bytes[1]));
  MIX(HIDE(&square)((Float16){1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13}));
}

typedef union __attribute__((transparent_union)) {
  int *plain;
  long *other;
} Either;
typedef int Byte __attribute__((mode(QI)));
typedef unsigned Wide __attribute__((mode(DI)));
enum __attribute__((packed)) Small { SMALL = 200 };
enum Large { LARGE = 0x100000000 };

static NOINLINE int read_either(Either pointer) { return *pointer.plain; }
static NOINLINE int sized(int n, char (*array)[n++]) { return n + sizeof *array; }
static NOINLINE __attribute__((aligned(256))) void aligned_code(void) {}

static void extensions(void) {
  MIX(read_either(&(int){4}));
  MIX((Wide)HIDE((Byte)-3) + HIDE((enum Small)SMALL) + HIDE((enum Large)LARGE));
  MIX(sized(HIDE(5), 0));
  MIX(HIDE((uintptr_t)aligned_code) % 256);
  MIX(HIDE(0) ?: 7);
  int ranges[9] = {[2 ... 5] = 1, [7] = HIDE(2)};
  mix_bytes(ranges, sizeof ranges);
  __builtin___clear_cache((char *)ranges, (char *)(ranges + 1));
}

// The host's compiler has no such types, so it computes in others.
static void bit_precise(void) {
  uint64_t a = HIDE(0xfedcba9876543210), b = HIDE(0x123456789abcdef1);
#ifdef __clang__
  unsigned _BitInt(128) product = HIDE((unsigned _BitInt(128))a * b + 5);
  MIX((uint64_t)(product / b));
  MIX((uint64_t)(product % a));
  MIX((double)(product >> HIDE(64) << HIDE(64)));
  MIX((int64_t)(HIDE((_BitInt(37))a) / 3));
#else
  MIX(a);
  MIX((uint64_t)5);
  MIX((double)0x121fa00ad77d7423 * 0x1p64);
  MIX(((int64_t)(a << 27) >> 27) / 3);
#endif
}

int main(void) {
  RUN(thousands_of_arguments);
  RUN(extreme_structs);
  RUN(long_vectors);
  RUN(extensions);
  RUN(bit_precise);
}
