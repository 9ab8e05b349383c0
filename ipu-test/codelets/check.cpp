// RUN: for level in -O0 -O2; do \
// RUN:   popc --target ipu21 -g $level %s -o %t.gp || exit; \
// RUN:   ipu-run --check --vertex Sums --size rows=8,3 --set rows=1 --size sums=8 --set bug=0 %t.gp || exit; \
// RUN:   for bug in 1 2 3 4 5; do \
// RUN:     ipu-run --check --vertex Sums --size rows=8,3 --set rows=1 --size sums=8 --set bug=$bug %t.gp; \
// RUN:     echo "status $?"; \
// RUN:   done 2>&1 | FileCheck %s || exit; \
// RUN: done

// The core comes with the program that was linked for the run.
// RUN: not ipu-run --core %t.core --vertex Sums --size rows=8,3 --set rows=2 --size sums=8 --set bug=5 %t.gp
// RUN: %lldb %t.core.elf -c %t.core -b -o 'p rows[7][2]' | FileCheck %s --check-prefix=CORE
// CORE: (float) 2

#include <poplar/HalfFloat.hpp>
#include <poplar/Vertex.hpp>
using namespace poplar;

struct Sums : Vertex {
  Vector<Input<Vector<float>>> rows;
  Output<Vector<half>> sums;
  unsigned bug;

  void compute() {
    for (unsigned r = 0; r != rows.size(); ++r) {
      float sum = 0;
      for (float number : rows[r])
        sum += number;
      if (bug == 1 && r == 7)
        // CHECK:      bounds: tile 0, in Sums::compute() at check.cpp:[[#@LINE+4]]: a vertex reads outside its fields
        // CHECK-NEXT:   worker 0 reads 8 bytes past the end of rows[7] in
        // CHECK:        that is rows[7][4], and rows[7] has 3 elements
        // CHECK:      status 66
        sum += rows[r][4];
      if (bug == 2)
        // CHECK:      bounds: {{.*}} at check.cpp:[[#@LINE+3]]: a vertex writes to an Input
        // CHECK-NEXT:   worker 0 writes 4 bytes at rows[0][1] in
        // CHECK:      status 66
        const_cast<float &>(rows[r][1]) = sum;
      // CHECK:      uninit: tile 0, in {{.*}}Sums{{.*}}: the Output sums was left unwritten
      // CHECK-NEXT:   sums[5] was left unwritten
      // CHECK:        that holds for 1 of the 8 elements of sums
      // CHECK:      status 66
      if (bug != 3 || r != 5)
        sums[r] = sum;
    }
    // CHECK:      worker 0 writes 2 bytes past the end of sums
    // CHECK:      status 66
    if (bug == 4)
      sums[8] = 0;
    // CHECK:      Fault: tile 0 faulted in Sums::compute() at check.cpp:[[#@LINE+6]]
    // CHECK:        in vertex Sums at check.cpp
    // CHECK:        (rows[2][0]) is not aligned to 4 bytes
    // CHECK:        the vertex is Sums
    // CHECK:      status 134
    if (bug == 5)
      sums[0] = *(volatile float *)((const char *)rows[2].data() + bug / 2);
  }
};
