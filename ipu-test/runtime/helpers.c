// The routines that Graphcore's compiler calls, by their names in the ABI.
// RUN: clang -O1 %s -o %t && ipu-run %t
// RUN: clang -O1 -msupervisor %s -o %t && ipu-run %t

#include <assert.h>
#include <ipudef.h>
#include <math.h>

// Tries every aligned place in three words, and checks the bytes around it.
#define CHECK_STORE(name, type, alignment, value, bits)                        \
  for (int at = 0; at <= 8; at += alignment) {                                 \
    void name(void *, type);                                                   \
    volatile unsigned words[3] = {0x5a5a5a5a, 0x5a5a5a5a, 0x5a5a5a5a};         \
    volatile unsigned char *bytes = (void *)words;                             \
    name((char *)words + at, value);                                           \
    for (unsigned i = 0; i != 12; ++i)                                         \
      assert(bytes[i] ==                                                       \
             (i - at < bits / 8 ? 0xff & PATTERN >> 8 * (i - at) : 0x5a));     \
  }
#define PATTERN 0xc0a1b2c3u

static void integers(void) {
  CHECK_STORE(__st8, unsigned, 1, PATTERN, 8)
  CHECK_STORE(__st16, unsigned, 2, PATTERN, 16)
  CHECK_STORE(__st16_misaligned, unsigned, 1, PATTERN, 16)
  CHECK_STORE(__st32_align1, unsigned, 1, PATTERN, 32)
  CHECK_STORE(__st32_align2, unsigned, 2, PATTERN, 32)
  CHECK_STORE(__supervisor_st16_misaligned, unsigned, 1, PATTERN, 16)
  CHECK_STORE(__supervisor_st32_align1, unsigned, 1, PATTERN, 32)
  CHECK_STORE(__supervisor_st32_align2, unsigned, 2, PATTERN, 32)

  int __supervisor_divsi3(int, int), __supervisor_modsi3(int, int);
  unsigned __supervisor_udivsi3(unsigned, unsigned);
  unsigned __supervisor_umodsi3(unsigned, unsigned);
  assert(__supervisor_divsi3(-7, 2) == -3 && __supervisor_modsi3(-7, 2) == -1);
  assert(__supervisor_udivsi3(-7, 2) == 0x7ffffffc);
  assert(__supervisor_umodsi3(-7, 2) == 1);

#ifdef __SUPERVISOR__
  // The supervisor's float routines take and give bit patterns.
  unsigned add(unsigned, unsigned) __asm__("__addsf3");
  unsigned from_int(int) __asm__("__floatsisf");
  int to_int(unsigned) __asm__("__fixsfsi");
  unsigned from_half(unsigned) __asm__("__gnu_h2f_ieee");
  assert(from_int(3) == 0x40400000);
  assert(to_int(add(from_int(3), from_half(0x4100))) == 5);
#endif
}

// `results` is for less, equal, greater and unordered operands.
#define CHECK_COMPARE(name, results)                                           \
  for (int i = 0; i != 4; ++i) {                                               \
    int __strict_f32cmp_##name(float, float);                                  \
    assert(__strict_f32cmp_##name((float[]){1, 2, INFINITY, NAN}[i], 2) ==     \
           '0' - results[i]);                                                  \
  }

static void floats(void) {
#ifndef __SUPERVISOR__
  union { unsigned bits; float single; half low; } u = {PATTERN};
  CHECK_STORE(__st16f, half, 2, u.low, 16)
  CHECK_STORE(__st16f_misaligned, half, 1, u.low, 16)
  CHECK_STORE(__st32f_align1, float, 1, u.single, 32)
  CHECK_STORE(__st32f_align2, float, 2, u.single, 32)
#endif
  CHECK_COMPARE(oeq, "0100") CHECK_COMPARE(ueq, "0101")
  CHECK_COMPARE(one, "1010") CHECK_COMPARE(une, "1011")
  CHECK_COMPARE(ogt, "0010") CHECK_COMPARE(ugt, "0011")
  CHECK_COMPARE(oge, "0110") CHECK_COMPARE(uge, "0111")
  CHECK_COMPARE(olt, "1000") CHECK_COMPARE(ult, "1001")
  CHECK_COMPARE(ole, "1100") CHECK_COMPARE(ule, "1101")
  CHECK_COMPARE(ord, "1110") CHECK_COMPARE(uno, "0001")

  half half_log10(half);
  half4 half4_pow(half4, half4);
  float2 float2_fma(float2, float2, float2);
  assert(half_log10(100) == 2);
  half4 powers = half4_pow((half4){1, 2, 3, 4}, (half4){5, 4, 3, 0.5});
  assert(powers[0] == 1 && powers[1] == 16 && powers[2] == 27 && powers[3] == 2);
  float2 sums = float2_fma((float2){2, 3}, (float2){4, 5}, (float2){6, 7});
  assert(sums[0] == 14 && sums[1] == 22);
}

int main(void) {
  integers();
  floats();
}
