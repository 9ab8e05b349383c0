// <ipudef.h> gives the host's compiler a tile's types, in C and in C++.
// RUN: clang %s -o %t && ipu-run %t | FileCheck %s
// RUN: cp %s %t.cpp
// RUN: env CC="cc -Wall -Werror" ipu-run --device Cpu:tiles=1 %s | FileCheck %s
// RUN: env CXX="c++ -Wall -Werror" ipu-run --device Cpu:tiles=1 %t.cpp | FileCheck %s
// RUN: env CC=clang-19 ipu-run --device Cpu:tiles=1 %s | FileCheck %s
// RUN: env CXX=clang++-19 ipu-run --device Cpu:tiles=1 %t.cpp | FileCheck %s

#include <ipudef.h>
#include <stdio.h>

static half4 twice(half4 x) { return x + x; }

int main(void) {
  // CHECK: 2 8 16 8
  printf("%d %d %d %d\n", (int)sizeof(half), (int)sizeof(half4),
         (int)sizeof(half8), (int)sizeof(int2));

  // CHECK-NEXT: 0.0999756 and 8, 1
  half tenth = 0.1f;
  half4 lanes = {1, 2, 3, 4};
  printf("%g %s %g, %d\n", tenth, "and", twice(lanes)[3], 1);

  // CHECK-NEXT: 2.25 4
  float2 pair = {1.5f, 2};
  pair *= pair;
  char text[16];
  snprintf(text, sizeof text, "%g %g", (half)pair[0], pair[1]);
  puts(text);

#ifdef __cplusplus
  rptsize_t count = 65535;
  return ++count != 0 || std::numeric_limits<half>::max() != 65504.0_h;
#endif
}
