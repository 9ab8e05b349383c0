// Each kernel has one reason to be slow, but for the last.

// RUN: clang -march=ipu21 -msupervisor -O2 -g %s -o %t.elf
// RUN: %lldb %t.elf -o 'platform connect Sim21:tiles=1' -o run \
// RUN:   -o 'ipu profile -f divides' -o 'ipu profile -f unbounded' \
// RUN:   -o 'ipu profile -f searches' -o 'ipu profile -f sums' \
// RUN:   -o 'ipu profile -f strides' \
// RUN:   -o 'ipu profile -f misaligned' -o 'ipu profile -f supervises' \
// RUN:   -o 'ipu profile -f scales' -o 'ipu profile --callers' | FileCheck %s

// RUN: clang -march=ipu21 -msupervisor -g %s -o %t.elf
// RUN: %lldb %t.elf -o 'platform connect Sim21:tiles=1' -o run \
// RUN:   -o 'ipu profile -f scales' | FileCheck %s --check-prefix=PLAIN
// PLAIN: has no rpt and no vectors: it was compiled without optimisation.

#include <ipu.h>

#define KERNEL __attribute__((noinline)) IPU_WORKER void

enum { N = 1000 };
float x[N + 1], y[N + 1], total, *shifted = x + 1;
unsigned words[N + 1], count = N, divisor = 7, found;

// CHECK-LABEL: -f divides
// CHECK: The loop in divides at advice.c:[[#@LINE+3]] is no rpt: it calls __udivsi3, for integer division.
// CHECK: divides at advice.c:[[#@LINE+3]] calls __udivsi3, for integer division.
KERNEL divides(void) {
  for (unsigned i = 0; i != N; ++i)
    words[i] = (i + 1000) / divisor;
}

// CHECK-LABEL: -f unbounded
// CHECK: is no rpt: its count may be over 65,535.
KERNEL unbounded(unsigned *restrict to, unsigned n) {
  for (unsigned i = 0; i != n; ++i)
    to[i] += 3;
}

// CHECK-LABEL: -f searches
// CHECK: is no rpt: its count is not known when it starts.
KERNEL searches(void) {
  unsigned i = 0;
  while (words[i])
    ++i;
  found = i;
}

// CHECK-LABEL: -f sums
// CHECK: has no vectors: vectors would change the order of its sum.
KERNEL sums(void) {
  float sum = 0;
  for (unsigned i = 0; i != N; ++i)
    sum += x[i] * y[i];
  total = sum;
}

// CHECK-LABEL: -f strides
// CHECK: has no vectors: it steps through an array by 10 elements.
KERNEL strides(void) {
  for (unsigned i = 0; i != N / 10; ++i)
    y[10 * i] = x[10 * i] * 3;
}

// CHECK-LABEL: -f misaligned
// CHECK: has no vectors: its vector copy was passed over at run time.
KERNEL misaligned(float *restrict p) {
  for (unsigned i = 0; i != N; ++i)
    p[i] *= 3;
}

// CHECK-LABEL: -f supervises
// CHECK: is no rpt: it runs on the supervisor.
__attribute__((noinline)) void supervises(void) {
  for (unsigned i = 0; i != N; ++i)
    words[i] ^= i;
}

// One worker of six does 1,000 multiplications in two slots for each pair.
// CHECK-LABEL: -f scales
// CHECK:     It did 0.1{{[67]}} floating-point operations a cycle, 0.5% of the peak of 32; plain vectors reach 2.
// CHECK:     rpt f32v2mul
// CHECK:     12.0 0.17 rpt at advice.c:
// CHECK-NOT: To try
KERNEL scales(void) {
  for (unsigned i = 0; i != N; ++i)
    y[i] = x[i] * 3;
}

// CHECK-LABEL: --callers
// CHECK:      divides, called at
// CHECK-NEXT: udivsi3, called at advice.c:29
KERNEL kernel(void *unused) {
  if (ipu_worker_id())
    return;
  divides();
  unbounded(words, count);
  searches();
  sums();
  strides();
  misaligned(shifted);
  scales();
}

int main(void) {
  ipu_run_all(kernel, 0);
  supervises();
}
