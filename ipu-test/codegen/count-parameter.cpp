// A struct is passed as the address of a copy. No store can change the copy, so
// a count in it is loaded once, and the loop is a rpt.
// RUN: clang++ -O2 -S %s -o - | FileCheck %s

#include <ipudef.h>

// CHECK: rpt $m
// CHECK-NOT: brnz
void square(half2 *pairs, rptsize_t count) {
  for (unsigned i = 0; i < count; ++i)
    pairs[i] *= pairs[i];
}
