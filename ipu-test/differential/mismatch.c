// The comparison itself: it notices a difference, in every build.
// RUN: not %compare %s | FileCheck %s

#include <stdio.h>

int main(void) {
#ifdef __IPU__
  puts("tile");
#else
  puts("host");
#endif
}

// CHECK:      +++ -O0 -mworker
// CHECK:      -host
// CHECK-NEXT: +tile
// CHECK:      +++ -O0 -msupervisor
// CHECK:      +++ -O2 -mworker
// CHECK:      +++ -O2 -msupervisor
// CHECK:      +++ -Os -mworker
// CHECK:      +++ -Os -msupervisor
