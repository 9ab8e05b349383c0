// RUN: clang -march=ipu21 -O0 %s -o %t.elf && ipu-run %t.elf | FileCheck %s
// RUN: clang -march=ipu1 -O2 %s -o %t.elf && ipu-run %t.elf | FileCheck %s

#include <ipudef.h>
#include <stdio.h>

register char *stack_pointer asm("sp");
int table[] = {10, 20, 30};

static void types(void) {
  char narrow = 5;
  asm("sub %0, 0, %0" : "+r"(narrow));
  float real;
  asm("f32mul %0, %1, %2" : "=r"(real) : "r"(1.5f), "r"(3.f));
  half2 halves = {1, 2};
  asm("f16v2add %0, %1:BL, %0" : "+r"(halves) : "r"((half)8));
  float2 reals;
  asm("f16v2tof32 %0, %1" : "=r"(reals) : "r"(halves));
  half small;
  asm("f32tof16 %0, %1" : "=r"(small) : "r"(real));
  // CHECK: -5 4.5 9 10 4.5
  printf("%d %g %g %g %g\n", narrow, real, reals[0], reals[1], (double)small);

  int2 words;
  long long wide;
  asm("tapack %0, %1, %2, $mzero" : "=r"(words) : "r"(3), "r"(4));
  asm("tapack %0, %1, %2, $mzero" : "=r"(wide) : "r"(5), "r"(6));
  // CHECK-NEXT: 3 4 600000005
  printf("%d %d %llx\n", words[0], words[1], wide);
}

static void constraints(void) {
  int loaded, stored, *address;
  asm("ld32 %0, %2\n"
      "add %0, %0, %3\n"
      "st32 %0, %1"
      : "=&r"(loaded), "=m"(stored)
      : "m"(table[1]), "i"(-3));
  asm("setzi %0, %1" : "=r"(address) : "i"(&table[2]));
  float anywhere = 2.5f;
  asm("" : "+g"(anywhere) : "X"(anywhere), "X"(1.5));
  // CHECK-NEXT: 17 17 30 2.5
  printf("%d %d %d %g\n", loaded, stored, *address, anywhere);
}

static void named_registers(void) {
  register int word asm("m5") = 6;
  register float2 pair asm("a2") = {1, 2};
  asm("{ add $m5, $m5, 1; f32add $a2, $a2, $a3 }" : "+r"(word), "+r"(pair));
  int sum = word;
  float2 reals = pair;
  char local;
  // CHECK-NEXT: 7 3 2 1
  printf("%d %g %g %d\n", sum, reals[0], reals[1],
         (unsigned)(&local - stack_pointer) < 200);
}

static int count_down(int count) {
  int rounds = 0;
again:
  ++rounds;
  asm goto("brnzdec %0, %l[again]" : "+r"(count) : : : again);
  return rounds;
}

int main(void) {
  types();
  constraints();
  named_registers();
  // CHECK-NEXT: 5
  printf("%d\n", count_down(4));
}
