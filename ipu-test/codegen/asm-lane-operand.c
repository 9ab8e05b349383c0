// One lane of a vector takes one register, since the statement has no more.
// RUN: clang -march=ipu2 -O2 -S %s -o - | FileCheck %s
// CHECK: f32add $a{{[2-5]}}, $a{{[2-5]}}, $a{{[2-5]}}

#include <ipudef.h>

float2 use(float2 *from, float other) {
  float lane = (*from)[1];
  float2 result;
  if ((*from)[0] > 0)
    return *from;
  asm volatile("f32add %1, %1, %2"
               : "=r"(result), "+r"(lane), "+r"(other)
               :
               : "$a0:1", "$a6:7");
  return result;
}
