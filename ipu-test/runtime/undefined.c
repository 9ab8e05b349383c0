// Each finding of -fsanitize=undefined stops the tile, and says what and where.
// RUN: for flags in '-mworker -O0' '-msupervisor -O2' '-O2 -fno-sanitize-recover=all'; do \
// RUN:   clang $flags -g -w -fsanitize=undefined,implicit-conversion %s -o %t && ipu-run %t || exit; \
// RUN:   for case in a b c d e f g h i j k l m n o p q r s t; do \
// RUN:     ipu-run %t $case 2>&1; echo status $?; \
// RUN:   done | FileCheck %s --implicit-check-not='status {{[^1]}}' || exit; \
// RUN: done

// RUN: clang -O2 -g -w -fsanitize=undefined %s -o %t
// RUN: %lldb -b %t -o 'run a' -k 'frame info' | FileCheck %s --check-prefix=DEBUG
// RUN: clang -O2 -w -fsanitize=undefined -fsanitize-trap=all %s -o %t
// RUN: ipu-run %t && not ipu-run %t a

#include <ipudef.h>
#include <limits.h>
#include <stdbool.h>

volatile int most = INT_MAX, least = INT_MIN, minus_one = -1, zero, four = 4;
volatile long long wide = LLONG_MIN;
volatile float large = 3.25e10f;
volatile half negative = -1.5;
volatile double huge = 1e300;
int array[4], *volatile null;
volatile int sink;

__attribute__((nonnull(2), noinline)) void take(int number, int *pointer) {}

int main(int argc, char **argv) {
  switch (argc > 1 ? argv[1][0] : 0) {
  // DEBUG: stop reason = {{.*}}undefined behaviour: 2147483647 + 4 overflows 'int'
  // DEBUG: main({{.*}} at undefined.c:[[#@LINE+5]]
  // CHECK: undefined behaviour: 2147483647 + 4 overflows 'int', at {{.*}}undefined.c:[[#@LINE+4]]:17
  // CHECK: in main at {{.*}}undefined.c:[[#@LINE+3]]
  // CHECK: status 134
  case 'a':
    return most + four;
  case 'b': // CHECK: -9223372036854775808 - 4 overflows 'long long'
    return wide - four > 0;
  case 'c': // CHECK: -2147483648 * -1 overflows 'int'
    return least * minus_one;
  case 'd': // CHECK: negating -2147483648 overflows 'int'
    return -least;
  case 'e': // CHECK: division of 4 by zero
    return four / zero;
  case 'f': // CHECK: dividing -2147483648 by -1 overflows 'int'
    return least % minus_one;
  case 'g': // CHECK: shift by -1, but 'int' has 32 bits
    return 1 << minus_one;
  case 'h': // CHECK: left shift of the negative value -1
    return minus_one << four;
  case 'i': // CHECK: 2147483647 << 4 overflows 'int'
    return most << four;
  case 'j': // CHECK: index 4 is outside 'int[4]'
    return array[four];
  case 'k': // CHECK: 3.25e+10 is outside the range of 'int'
    return large;
  case 'l': // CHECK: -1.5 is outside the range of 'unsigned int'
    return (unsigned)negative > 0;
  case 'm': // CHECK: 1e+300 is outside the range of 'int'
    return huge;
  case 'n': // CHECK: load of 'int' at a null pointer
    return *null;
  case 'o': // CHECK: store of 'int' at 0x{{.*}}, which is not aligned to 4
    return *(int *)((char *)array + four / 2) = 0;
  case 'p': // CHECK: 4 is not a value of 'bool'
    return *(bool *)&four;
  case 'q': // CHECK: argument 2 must not be null
    take(0, null);
    break;
  case 'r': { // CHECK: an array has the length -1
    int variable[minus_one];
    return variable[0] = 0;
  }
  case 's': { // CHECK: conversion from 'int' to 'short' changes 2147483647 to -1
    short narrow = most;
    return narrow;
  }
  case 't': // CHECK: unreachable code is reached
    __builtin_unreachable();
  }
  return array[four - 1] + (most + least + 1);
}
