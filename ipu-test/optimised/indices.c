// A loop's index is shown in counted and vectorized loops, and is right.

// RUN: %compare 55 %s
// RUN: %compare 50 %s -msupervisor
// RUN: clang -O2 -g %s -o %t && llvm-objdump -d %t | FileCheck %s --check-prefix=CODE
// RUN: %lldb -b %t -o 'breakpoint set -p "[B]ODY" -G1 -C "frame variable i"' -o run \
// RUN:   | FileCheck %s --implicit-check-not=available --implicit-check-not=optimized

#define KEPT __attribute__((noinline))

_Alignas(8) float xs[16], ys[16];
int numbers[16];
volatile int count = 4, sink;

// CODE-LABEL: <any_count>:
// CODE: brnzdec
// CHECK: i = 0
// CHECK: i = 1
// CHECK: i = 2
// CHECK: i = 3
KEPT int any_count(const int *from, int n) {
  int sum = 0;
  for (int i = 0; i < n; ++i)
    sum ^= from[i]; // BODY
  return sum;
}

// CODE-LABEL: <branching>:
// CODE: brnzdec
// CHECK: i = 0
// CHECK: i = 1
// CHECK: i = 2
// CHECK: i = 3
KEPT void branching(const int *from, int n) {
  for (int i = 0; i < n; ++i)
    if (from[i]) // BODY
      sink = 1;
}

// CODE-LABEL: <vectors>:
// CODE: f32v2add
// CHECK: i = 0
// CHECK: i = 2
// CHECK: i = 4
KEPT void vectors(unsigned char pairs) {
  for (int i = 0; i < 2 * pairs; ++i)
    xs[i] += ys[i]; // BODY
}

KEPT int nested(const int *from, int rows, int columns) {
  int sum = 0;
  for (int row = 0; row < rows; ++row)
    for (int column = 1; column <= columns; ++column)
      sum ^= from[4 * row + column];
  return sum;
}

KEPT void downward(float *to, int n) {
  int i;
  for (i = n; i > 0; --i)
    to[i] *= 2;
  sink = 0;
  for (i = 3; i < 3 + n; ++i)
    to[i] += 1;
  sink = 1;
}

KEPT void stepping_first(int n) {
  int i = 0;
  while (i < n) {
    ++i;
    ys[i - 1] += 2;
  }
}

int main(void) {
  numbers[1] = numbers[6] = 5;
  sink = any_count(numbers, count);
  branching(numbers, count);
  vectors(count);
  sink = nested(numbers, count - 1, count - 1);
  downward(xs, count + 1);
  stepping_first(count + 3);
  return 0;
}
