// RUN: for options in "-O0 -msupervisor" "-O3 -ffast-math -mworker"; do \
// RUN:   clang -march=ipu21 -g -w -fno-builtin $options %s -o %t || exit; \
// RUN:   %found --check --device Sim21:tiles=1 %t \
// RUN:     | FileCheck %s --implicit-check-not=bounds: || exit; \
// RUN: done

#include <stdint.h>
#include <string.h>

#define APART __attribute__((noinline))

// Each variable starts where the one before it ends.
volatile int zero = 0, one = 1, eight = 8;
int single = 1, first[8] = {1}, second[8] = {2}, third[8] = {3};
char name[5] = "abcd", other[7] = "efghij";
int *cursor = first, *end_of_first = first + 8;
struct {
  int *data, shape[3];
} view, copied;
volatile int sink;

APART static int sum_back(const int *begin, const int *end) {
  int sum = 0;
  while (end != begin)
    sum += *--end;
  return sum;
}

/// As an optimiser does, to have one pointer for two arrays.
APART static void copy(uintptr_t from, intptr_t distance, int count) {
  for (; count; --count, from += sizeof(int))
    *(int *)(from + distance) = *(int *)from;
}

_Alignas(8) float xs[42] = {1}, ys[42] = {2}, zs[42] = {3};

/// These get vectors, stepping pointers and `rpt`.
APART static void run_loops(int count) {
  float sum = 0;
  for (int i = 0; i != count; ++i)
    zs[i] = 2 * xs[i] + ys[i];
  for (int i = count; i--;)
    sum += zs[i] * xs[count - 1 - i];
  for (int i = 1; i != count - 1; ++i)
    ys[i] = xs[i - 1] + xs[i + 1] + sum;
}

APART static void correct(void) {
  run_loops(34 + eight);
  sink = first[one - 1] + (first + 8)[-one] + end_of_first[-one];
  sink = sum_back(first, first + eight) + sum_back(cursor, end_of_first);
  copy((uintptr_t)first, (uintptr_t)third - (uintptr_t)first, eight);
  sink = strlen(name) + strcmp(name, other) + !memchr(other, 'z', sizeof other);
  name[3 + one] = other[zero] = 0;

  // A pointer that is copied by bytes is the one that it has become.
  int *target = first, *source = second, local[8] = {};
  for (int i = 0; i != sizeof target; ++i)
    ((volatile char *)&target)[i] = ((char *)&source)[i];
  sink = target[eight - 1] + local[second + one - target];
}

int main(void) {
  correct();

  // CHECK:      bounds: tile 0, in main at variables.c:[[#@LINE+3]]: a write is outside its variable
  // CHECK-NEXT:   writes 4 bytes at second in main
  // CHECK-NEXT:   that is 0 bytes after first, which has 32 bytes
  first[eight] = 5;
  // CHECK:      bounds: tile 0, in main at variables.c:[[#@LINE+3]]: a read is outside its variable
  // CHECK-NEXT:   reads 4 bytes at first+28
  // CHECK-NEXT:   that is 4 bytes before second
  sink = second[zero - 1];
  // CHECK:      bounds: tile 0, in main at variables.c:[[#@LINE+3]]
  // CHECK-NEXT:   writes 4 bytes at third
  // CHECK-NEXT:   that is 32 bytes after first
  cursor[2 * eight] = single;
  // CHECK:      bounds: tile 0, in main at variables.c:[[#@LINE+3]]
  // CHECK-NEXT:   writes 1 byte at
  // CHECK-NEXT:   that is 0 bytes after name, which has 5 bytes
  name[4 + one] = 'x';

  view.data = second;
  memcpy(&copied, &view, sizeof view);
  // CHECK:      bounds: tile 0, in main at variables.c:[[#@LINE+3]]
  // CHECK-NEXT:   (inside memset)
  // CHECK-NEXT:   after second
  memset(copied.data, 0, 4 * eight + 4);
}
// CHECK: 5 findings.
