// A virtual function has one mode, even if it is inline.
// RUN: not clang++ -msupervisor -c %s -o %t -DDIRECT 2>&1 | FileCheck %s --check-prefix=DIRECT
// RUN: not clang++ -msupervisor -c %s -o %t 2>&1 | FileCheck %s
// RUN: clang++ -msupervisor -DMODE=IPU_WORKER %s -o %t && ipu-run %t

#include <assert.h>
#include <ipu.h>

#ifndef MODE
#define MODE
#endif

struct Shape {
  MODE virtual float area(float Scale) { return 2 * Scale; }
};

// CHECK: virtual-calls.cpp:[[@LINE+2]]:{{.*}} error: 'worker' code cannot call 'area', which is 'supervisor' code
// CHECK: virtual-calls.cpp:14:{{.*}} note: IPU_WORKER would give it the mode of its caller
inline float measure(Shape *S) { return S->area(3); }

IPU_WORKER static void kernel(void *S) {
#ifdef DIRECT
  // DIRECT: virtual-calls.cpp:[[@LINE+1]]:{{.*}} error: 'worker' code cannot call 'area'
  static_cast<Shape *>(S)->area(3);
#endif
  assert(measure(static_cast<Shape *>(S)) == 6);
}

int main() {
  Shape S;
  ipu_run_all(kernel, &S);
}
