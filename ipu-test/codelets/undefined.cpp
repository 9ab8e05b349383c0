// A vertex is checked by -fsanitize=undefined, as source or through popc.
// RUN: ipu-run -fsanitize=undefined --vertex Sum %s --set x=1,2,3 --set total=0
// RUN: not ipu-run -fsanitize=undefined --vertex Sum %s --set x=1,2147483647 --set total=0 2>&1 \
// RUN:   | FileCheck %s
// RUN: popc -fsanitize=undefined --target ipu21 %s -o %t.gp
// RUN: not ipu-run --vertex Sum %t.gp --set x=1,2147483647 --set total=0 2>&1 | FileCheck %s

#include <poplar/Vertex.hpp>

using namespace poplar;

struct Sum : Vertex {
  Input<Vector<int>> x;
  InOut<int> total;

  void compute() {
    for (int value : x)
      // CHECK: undefined behaviour: 1 + 2147483647 overflows 'int', at {{.*}}undefined.cpp:[[#@LINE+1]]
      *total += value;
  }
};
