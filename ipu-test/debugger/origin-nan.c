// A NaN or an infinity is followed through arithmetic, to where it was made.
// RUN: sed -n 's|^// DO: ||p' %s > %t.lldb
// RUN: for flags in -O0 -O2 '-O2 -msupervisor'; do \
// RUN:   clang -march=ipu21 -g $flags %s -o %t.elf && \
// RUN:   %lldb %t.elf -o 'platform connect Sim21:tiles=1' -s %t.lldb \
// RUN:     | FileCheck %s || exit; \
// RUN: done

#include <math.h>

volatile float big = 3e38f, two = 2, terms[100], huge, nothing, sum, plain;
volatile double precise;

int main(void) {
  huge = big * two;
  nothing = huge - huge;
  terms[5] = -nothing;
  float total = 0;
  for (int i = 0; i != 100; ++i)
    total += two * terms[i];
  sum = fabsf(total);
  precise = -sqrt((double)sum);
  plain = two / huge;
}

// DO: run
// DO: ipu origin terms[5]
// CHECK-LABEL: ipu origin terms[5]
// CHECK:      tile 0, nothing at
// CHECK:      NaN, computed by
// CHECK-NEXT:   in main at origin-nan.c:16
// CHECK-NEXT:   = +Inf, {{.*}} = +Inf; following 1
// CHECK-NEXT: tile 0, huge at
// CHECK:      +Inf, computed by
// CHECK-NEXT:   in main at origin-nan.c:15
// CHECK-NEXT:   {{f32mul|__mulsf3}}
// CHECK-NEXT: (lldb)

// DO: ipu origin precise
// CHECK:      sqrt; operands (1) $m0:1 = NaN; following 1
// CHECK:      ... {{[0-9]+}} more hops on tile 0, which --all shows
// CHECK:      +Inf, computed by
// CHECK-NEXT:   in main at origin-nan.c:15

// An ordinary number ends the chain, whatever it was made from.
// DO: ipu origin plain
// CHECK-LABEL: ipu origin plain
// CHECK:      0, computed by
// CHECK-NEXT:   in main at origin-nan.c:23
// CHECK-NEXT:   = 2, {{.*}} = +Inf{{$}}
