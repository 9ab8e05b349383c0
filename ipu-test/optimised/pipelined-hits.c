// A line of a pipelined loop is hit in each iteration, and not only in the part
// that comes before the `rpt`.
// RUN: for level in -O0 -O1 -O2; do \
// RUN:   clang -g $level %s -o %t || exit; \
// RUN:   %lldb %t -o 'platform connect Sim21:tiles=1' \
// RUN:     -o 'breakpoint set -i 9999 -f pipelined-hits.c -l 22' \
// RUN:     -o 'ipu break pipelined-hits.c:22 -i 9999' -o run \
// RUN:     -o 'breakpoint list -b' -o 'ipu break list' | FileCheck %s || exit; \
// RUN: done
// CHECK-LABEL: (lldb) breakpoint list
// CHECK: hit count = 200
// CHECK-LABEL: (lldb) ipu break list
// CHECK: {{ }}200

volatile int count = 200;
float a[200], b[200];

__attribute__((noinline)) float dot(const float *x, const float *y,
                                    unsigned short n) {
  float sum = 0;
  for (int i = 0; i < n; i++)
    sum += x[i] * y[i];
  return sum;
}

int main(void) { return dot(a, b, count) != 0; }
