// RUN: for options in "-O0 -mworker" "-O2 -mworker" "-O2 -msupervisor"; do \
// RUN:   clang -march=ipu21 -g -w $options %s -o %t || exit; \
// RUN:   for device in Sim21:tiles=1 IpuModel21:tiles=1; do \
// RUN:     %found --check --device $device %t \
// RUN:       | FileCheck %s --implicit-check-not=uninit: || exit; \
// RUN: done; done

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define OPAQUE __attribute__((noinline))
volatile int sink;
int table[4];

/// Keeps the compiler from knowing what is behind a pointer.
OPAQUE void *hide(void *p) {
  __asm__ volatile("" : "+r"(p) : : "memory");
  return p;
}
OPAQUE void act(void) { sink = 1; }

OPAQUE void dirty_the_stack(void) {
  int junk[32];
  memset(hide(junk), 1, sizeof junk);
}

OPAQUE void on_the_stack(void) {
  int values[4];
  values[0] = 1;
  // CHECK:      uninit: tile 0, in on_the_stack at uninit.c:[[#@LINE+2]]: a branch depends
  // CHECK:        came from values+8, in a frame made in on_the_stack
  if (((int *)hide(values))[2])
    act();
}

OPAQUE void in_the_heap(void) {
  free(memset(hide(malloc(24)), 0, 24));
  int *block = hide(malloc(24));
  // CHECK:      uninit: tile 0, in in_the_heap at uninit.c:[[#@LINE+2]]: an address depends
  // CHECK:        a heap block of 24 bytes, allocated in in_the_heap at uninit.c:[[#@LINE-2]] (inside malloc)
  sink = table[block[3] & 3];
}

OPAQUE void in_a_system_call(void) {
  char *text = hide(malloc(4));
  text[0] = '\n';
  // CHECK:      uninit: tile 0, in in_a_system_call at uninit.c:[[#@LINE+2]]: a system call depends
  // CHECK-NEXT:   prints it, as byte 1 of 2
  write(1, text, 2);
}

OPAQUE void through_arithmetic(void) {
  float *x = hide(malloc(8));
  x[0] = 2;
  if (x[0] * 3 > 5)
    act();
  // CHECK: uninit: tile 0, in through_arithmetic at uninit.c:[[#@LINE+1]]
  if (x[0] * x[1] > 5)
    act();
}

OPAQUE void after_realloc(void) {
  int *block = hide(calloc(2, sizeof *block));
  hide(malloc(8));
  block = hide(realloc(block, 400));
  if (block[1])
    act();
  // CHECK:      uninit: tile 0, in after_realloc at uninit.c:[[#@LINE+2]]
  // CHECK:        (inside realloc)
  if (block[2])
    act();
}

OPAQUE void bit_by_bit(void) {
  struct {
    unsigned low : 3, middle : 9, high : 20;
  } *bits = hide(malloc(4));
  bits->middle = 5;
  hide(bits);
  if (bits->middle == 5)
    act();
  // CHECK: uninit: tile 0, in bit_by_bit at uninit.c:[[#@LINE+1]]
  if (bits->low == 5)
    act();
}

OPAQUE void in_the_library(void) {
  // CHECK:      uninit: tile 0, in in_the_library at uninit.c:[[#@LINE+2]]
  // CHECK-NEXT:   (inside strlen)
  sink = strlen(hide(malloc(16)));
}

// The rest are correct.

OPAQUE void padding(void) {
  struct Padded {
    char c;
    int i;
    short s;
  } a, b;
  a.c = 1, a.i = 2, a.s = 3;
  memcpy(hide(&b), hide(&a), sizeof a);
  if (b.c == 1 && b.i == 2 && b.s == 3)
    act();
}

OPAQUE void strings(void) {
  for (int length = 0; length != 10; ++length) {
    char on_stack[16], *a = hide(on_stack), *b = hide(malloc(length + 1));
    char *c = hide(malloc(40));
    for (int i = 0; i != length; ++i)
      a[i] = 'a' + i;
    a[length] = 0;
    strcpy(b, a);
    strcat(strncpy(c, b, length + 1), a);
    if (strlen(b) != length || strcmp(a, b) || strncmp(a, b, 16) ||
        memcmp(a, b, length) || strchr(a, 'z') || strrchr(b, 'z') ||
        !memchr(a, 0, 16) || strstr(c, "zz") || strnlen(c, 40) != 2 * length ||
        (length > 2 && strchr(b, 'c') != b + 2) ||
        !strcmp(a, "abcde") != (length == 5))
      abort();
    stpcpy(c, a);
  }
}

/// Finds the terminator in a word with arithmetic alone.
OPAQUE void own_strlen(void) {
  unsigned *word = hide(malloc(4));
  memcpy(word, "a", 2);
  unsigned x = *(unsigned *)hide(word), zeros = (x - 0x01010101) & ~x & 0x80808080;
  if (!zeros || __builtin_ctz(zeros) / 8 != 1)
    abort();
}

/// The byte lands in a word whose other bytes have no value either.
OPAQUE void copied_byte(void) {
  char *from = hide(malloc(5)), *to = hide(malloc(9));
  *(char *)hide(to + 1) = from[2];
  // CHECK:      uninit: tile 0, in copied_byte at uninit.c:[[#@LINE+2]]: a branch
  // CHECK:        came from a heap block of 5 bytes
  if (((char *)hide(to))[1])
    act();
}

int main(void) {
  dirty_the_stack();
  on_the_stack();
  in_the_heap();
  in_a_system_call();
  through_arithmetic();
  after_realloc();
  bit_by_bit();
  in_the_library();
  padding();
  strings();
  own_strlen();
  copied_byte();
}
// CHECK: 8 findings.
