// A scalar edge is a number in arithmetic, with half too.
// RUN: ipu-run --vertex Mixed --set h=2 --set s=3 --set u=4 --set f=10 --set v=8,6 --out v=%t.npy %s -Werror
// RUN: %python -c "import numpy; assert list(numpy.load(r'%t.npy')) == [24, 28 + 1.5 - 2 + 4]"
// RUN: not clang -fsyntax-only -DCOPY %s 2>&1 | FileCheck %s

#include <poplar/Vertex.hpp>
using namespace poplar;

struct Mixed : Vertex {
  Input<half> h;
  Input<float> s;
  Input<unsigned> u;
  InOut<float> f;
  InOut<Vector<half>> v;

  bool compute() {
    v[0] *= s;
    f += s * v[1];
    v[1] = f + v[1] / u + -h + h * h;
#ifdef COPY
    // It must not silently move the edge.
    // CHECK: operators.cpp:[[#@LINE+1]]:{{.*}} error: {{.*}}deleted
    f = f;
#endif
    return v[0] > s && h != 0;
  }
};
