// No function is longer or slower than what the tests of Graphcore's compiler
// expect of it. The words and issues include the return.

// DEFINE: %{link} = %s -o %t -nostdlib -Wl,-e,increment,--warn-unresolved-symbols
// DEFINE: %{check} = -O2 -mllvm -verify-machineinstrs %{link} && \
// DEFINE:   llvm-objdump -d %t | %python %S/Inputs/yardstick.py %s | FileCheck %s
// RUN: clang -march=ipu1 %{check}
// RUN: clang -march=ipu2 %{check}
// RUN: clang -march=ipu21 -g %{check}
// CHECK: 15 functions are within their limits

// The check notices code that is worse.
// RUN: clang -O0 %{link} && llvm-objdump -d %t \
// RUN:   | not %python %S/Inputs/yardstick.py %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=WORSE
// WORSE: increment: {{[0-9]+}} words, for a limit of 2

#include <ipudef.h>

// LIMIT: increment, 2 words, 2 issues
int increment(int a) { return a + 1; }

// LIMIT: twice, 2 words, 1 issues
float twice(float a) { return a + a; }

// LIMIT: add_halves, 3 words, 2 issues
half add_halves(half a, half b) { return a + b; }

// LIMIT: element, 2 words, 2 issues
half element(const half *array, int i) { return array[i]; }

// LIMIT: multiply, 3 words, 2 issues
float multiply(float a, const float *b) { return a * *b; }

// LIMIT: to_int, 4 words, 4 issues
int to_int(float a) { return a; }

// LIMIT: to_float, 6 words, 5 issues
float to_float(int a) { return a; }

// LIMIT: add_to_two, 7 words, 5 issues
void add_to_two(float *to, const float *from, float k) {
  float first = from[0], second = from[1];
  to[0] = first + k;
  to[1] = second + k;
}

void callee(int);
// LIMIT: pass_on, 6 words, 6 issues
void pass_on(int a) { callee(a); }

// LIMIT: arithmetic, 8 words, 8 issues
unsigned arithmetic(unsigned a, unsigned b, unsigned c) {
  return ((a >> b) + 5 - c) * 43691 >> 18;
}

// LIMIT: compare, 13 words, 6 in a loop
int compare(const unsigned char *a, const unsigned char *b) {
  while (*a && *a == *b)
    ++a, ++b;
  return *a - *b;
}

// LIMIT: copy_by_branch, 7 words, 3 in a loop
void copy_by_branch(volatile float2 *to, volatile float2 *from, unsigned n) {
  for (unsigned i = 0; i < n; ++i)
    *to = *from;
}

// LIMIT: copy_by_repeat, 9 words, 2 in a loop
void copy_by_repeat(volatile float2 *to, volatile float2 *from, unsigned n) {
  __builtin_assume(n < 4096);
  for (unsigned i = 0; i < n; ++i)
    *to = *from;
}

int flag;
// LIMIT: vertex, 3 words, 3 issues
__attribute__((colossus_vertex)) _Bool vertex(void) { return flag != 0; }

// LIMIT: add_in_software, 20 words, 20 issues
__attribute__((target("supervisor"))) half add_in_software(half a, half b) {
  return a + b;
}
