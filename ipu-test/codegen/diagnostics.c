// What a tile cannot do is an error at its line, with or without -g.
// RUN: not clang -c %s -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:
// RUN: not clang -O2 -g -msupervisor -c %s -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:

_Atomic int word;
_Atomic char byte;
_Atomic long long wide;

int atomics(int *plain) {
  // CHECK: diagnostics.c:[[#@LINE+1]]:{{.*}} error: a tile has no atomic read-modify-write
  word += 2;
  // CHECK: diagnostics.c:[[#@LINE+1]]:{{.*}} error: a tile has no atomic read-modify-write
  __sync_bool_compare_and_swap(plain, 1, 2);
  // CHECK: diagnostics.c:[[#@LINE+1]]:{{.*}} error: an atomic store must be aligned, and of exactly 32 bits
  byte = 1;
  word = byte;
  // CHECK: diagnostics.c:[[#@LINE+1]]:{{.*}} error: an atomic load must be aligned, and of at most 32 bits
  return wide;
}

int other(int);

int tail(int x) {
  // CHECK: diagnostics.c:[[#@LINE+1]]:{{.*}} error: guaranteed tail calls are not supported
  __attribute__((musttail)) return other(x);
}

long long builtin(void) {
  // CHECK: diagnostics.c:[[#@LINE+1]]:{{.*}} error: this builtin is not supported
  return __builtin_readcyclecounter();
}

float tied(int bits) {
  float result;
  // CHECK: diagnostics.c:[[#@LINE+1]]:{{.*}} error: an integer and a floating-point operand cannot share
  asm("" : "=r"(result) : "0"(bits));
  return result;
}

typedef int int4 __attribute__((vector_size(16)));

void too_wide(int4 *value) {
  // CHECK: diagnostics.c:[[#@LINE+1]]:{{.*}} error: couldn't allocate input reg for constraint 'r'
  asm("" : : "r"(*value));
}

register int general asm("m7");

// CHECK: diagnostics.c:[[#@LINE+1]]:{{.*}} error: a global register variable must name a reserved main register, not 'm7'
int read_general(void) { return general; }

// CHECK: error: {{.*}}diagnostics.c:[[#@LINE+1]]:{{.*}} stack frame size {{.*}} exceeds limit
void enormous(void) {
  char local[3000000000u];
  other((int)local);
}
