// An ordinary program fits and runs on every CPU, wherever main is.
// RUN: for cpu in ipu1 ipu2 ipu21; do for mode in -mworker -msupervisor; do \
// RUN:   clang -march=$cpu $mode -g -Werror %s -o %t && ipu-run %t | FileCheck %s || exit; \
// RUN: done; done

#include <math.h>
#include <stdio.h>

int main(void) {
  volatile float angle = 0.5f;
  // CHECK: 42 -9000000000 0.479426 1.414213562373095 0x1.8p+1
  printf("%d %lld %f %.16g %a\n", 42, -9000000000LL, sinf(angle),
         sqrt(4 * angle), 3.0);
  // An unfinished line is written at the exit.
  // CHECK-NEXT: the end
  printf("the end");
}
