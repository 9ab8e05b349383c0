// The host has no builtins of a tile, and says so, unless they are guarded.
// RUN: ipu-run --device Cpu:tiles=1 %s | FileCheck %s
// RUN: env CC="cc -D__IPU__" not ipu-run --device Cpu:tiles=1 %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=BUILTIN
// RUN: env CC="cc -include ipu_vector_math.h" not ipu-run --device Cpu:tiles=1 %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=HEADER

// CHECK:   portable
// BUILTIN: __builtin_ipu_urand32
// BUILTIN: could not build
// HEADER:  ipu_vector_math.h
// HEADER:  could not build

#include <stdio.h>

int main(void) {
#ifdef __IPU__
  __builtin_ipu_urand32();
#endif
  puts("portable");
}
