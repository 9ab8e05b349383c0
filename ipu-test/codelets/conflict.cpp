// The advice for a clash of two fields is the constraint that mends it.
// RUN: not ipu-run --vertex Both --set a=1,2 --set b=3,4 %s 2>&1 | FileCheck %s
// CHECK: CONFLICT
// CHECK: Next: give the vertex's class {{\[\[}}poplar::constraint("elem(*a) != elem(*b)")]].
// RUN: ipu-run --vertex Both --set a=1,2 --set b=3,4 %s \
// RUN:   -D 'APART=[[poplar::constraint("elem(*a) != elem(*b)")]]'

#include <poplar/Vertex.hpp>
using namespace poplar;

#ifndef APART
#define APART
#endif

struct APART Both : Vertex {
  Input<Vector<float, VectorLayout::ONE_PTR, 8>> a, b;

  void compute() {
    uint2 packed = __builtin_ipu_tapack(a.data(), b.data(), a.data());
    asm volatile("ld2x64pace $a0:1, $a2:3, %0+=, $mzero, 0" : "+r"(packed) : : "$a0:1", "$a2:3");
  }
};
