// RUN: %compare %s

#include "Inputs/Digest.h"
#include <stdatomic.h>

static volatile const uint64_t values[] = {
    0, 1, 3, 0x7f, 0x80, 0xb504, 0x10000, 0x7fffffff, 0x80000000, 0xffffffff,
    0x100000000, 0x123456789abcdef, INT64_MAX, INT64_MIN, -0x8000, -1};

#define OVERFLOW(A, B, Result)                                                 \
  EACH(i, values) EACH(j, values) {                                            \
    A a = values[i];                                                           \
    B b = values[j];                                                           \
    Result results[3];                                                         \
    MIX(__builtin_add_overflow(a, b, &results[0]) +                            \
        __builtin_sub_overflow(a, b, &results[1]) * 2 +                        \
        __builtin_mul_overflow(a, b, &results[2]) * 4);                        \
    mix_bytes(results, sizeof results);                              \
  }                                                                            \
  REPORT(#A ", " #B " to " #Result)

static void overflow(void) {
  OVERFLOW(int8_t, int8_t, int8_t);
  OVERFLOW(uint16_t, uint16_t, uint16_t);
  OVERFLOW(int32_t, int32_t, int32_t);
  OVERFLOW(uint32_t, uint32_t, uint32_t);
  OVERFLOW(int64_t, int64_t, int64_t);
  OVERFLOW(uint64_t, uint64_t, uint64_t);
  OVERFLOW(int32_t, uint32_t, int16_t);
  OVERFLOW(int64_t, uint64_t, int64_t);
  OVERFLOW(uint64_t, int32_t, uint32_t);
}

static void bits(void) {
  EACH(i, values) {
    uint64_t wide = values[i];
    uint32_t word = wide;
    MIX(__builtin_popcount(word) + 100 * __builtin_popcountll(wide));
    MIX(__builtin_parity(word) + 100 * __builtin_parityll(wide));
    MIX(__builtin_ffs(word) + 100 * __builtin_ffsll(wide));
    MIX(__builtin_clrsb(word) + 100 * __builtin_clrsbll(wide));
    MIX(word ? __builtin_clz(word) + 100 * __builtin_ctz(word) : -1);
    MIX(wide ? __builtin_clzll(wide) + 100 * __builtin_ctzll(wide) : -1);
    MIX(__builtin_bswap16(word));
    MIX(__builtin_bswap32(word));
    MIX(__builtin_bswap64(wide));
    MIX((int32_t)word < 0 ? -word : word);
    MIX((int64_t)wide < 0 ? -wide : wide);
    for (unsigned n = 0; n < 70; n += 3) {
      MIX(word << (n & 31) | word >> (-n & 31));
      MIX(wide >> (n & 63) | wide << (-n & 63));
      MIX((uint8_t)((uint8_t)word << (n & 7) | (uint8_t)word >> (-n & 7)));
    }

#ifdef __clang__
    MIX(__builtin_bitreverse64(wide));
#else
    uint64_t reversed = 0;
    for (int bit = 0; bit < 64; ++bit)
      reversed = reversed << 1 | (wide >> bit & 1);
    MIX(reversed);
#endif
  }
}

#define BLOCK(size, offset)                                                    \
  fill(to, sizeof to, 1);                                                      \
  memcpy(to + offset, from + 4, size);                                         \
  memmove(to + offset + 1, to + offset, size);                                 \
  memset(to + 44 + offset, HIDE(size), size);                                  \
  MIX(memcmp(to + offset, from + 4, size) == 0);                               \
  mix_bytes(to, sizeof to);
#define BLOCKS(size) BLOCK(size, 0) BLOCK(size, 1) BLOCK(size, 2)

static void blocks(void) {
  _Alignas(8) unsigned char from[48], to[96];
  fill(from, sizeof from, 2);
  BLOCKS(1) BLOCKS(2) BLOCKS(3) BLOCKS(4) BLOCKS(6) BLOCKS(7) BLOCKS(8)
  BLOCKS(13) BLOCKS(16) BLOCKS(40)
}

static void atomics(void) {
  static _Atomic int word;
  static _Atomic float real;
  static _Atomic(void *) pointer;
  static _Atomic signed char byte = -3;
  static _Atomic unsigned short half_word = 0xfedc;
  word = -7;
  atomic_store_explicit(&real, 1.5f, memory_order_release);
  pointer = &word;
  atomic_thread_fence(memory_order_seq_cst);
  atomic_signal_fence(memory_order_acquire);
  MIX(word + byte + half_word);
  MIX(real + 1);
  MIX(pointer == &word);
}

static NOINLINE void *return_address(void) {
  return HIDE(__builtin_extract_return_addr(__builtin_return_address(0)));
}

static NOINLINE int is_deeper_than(char *outer) {
  return (char *)__builtin_frame_address(0) < outer;
}

static void hints(void) {
  char buffer[12] = {5};
  __builtin_prefetch(buffer);
  __builtin_prefetch(HIDE((char *)0), 1, 3);
  __builtin_unwind_init();
  if (HIDE(0))
    __builtin_trap();
  if (HIDE(0))
    __builtin_unreachable();
  MIX(__builtin_expect(HIDE(3), 1));
  MIX(*(char *)__builtin_assume_aligned(buffer, 1));
  MIX(__builtin_object_size(buffer + 2, 0));

  char *first = return_address(), *second = return_address();
  MIX(first < second && second - first < 100);
  MIX(is_deeper_than(__builtin_frame_address(0)));
}

int main(void) {
  overflow();
  RUN(bits);
  RUN(blocks);
  RUN(atomics);
  RUN(hints);
}
