// A virtual function has one mode, even if it is inline. A worker can call it
// whichever that is, but the supervisor cannot run worker code.
// RUN: for level in -O0 -O2; do \
// RUN:   clang++ -msupervisor $level %s -o %t && ipu-run %t && \
// RUN:   clang++ -msupervisor $level -DMODE=IPU_WORKER %s -o %t && ipu-run %t || exit; \
// RUN: done
// DEFINE: %{refuses} = not clang++ -msupervisor -DMODE=IPU_WORKER -c %s -o %t
// RUN: %{refuses} -DDIRECT 2>&1 | FileCheck %s --check-prefix=DIRECT
// RUN: %{refuses} -DINLINE 2>&1 | FileCheck %s

#include <assert.h>
#include <functional>
#include <ipu.h>

#ifndef MODE
#define MODE
#endif

struct Shape {
  MODE virtual float area(float Scale) { return 2 * Scale; }
  std::function<float(float)> Grow;
};

// CHECK: virtual-calls.cpp:[[@LINE+2]]:{{.*}} error: 'supervisor' code cannot call 'area', which is 'worker' code
// CHECK: virtual-calls.cpp:20:{{.*}} note: __attribute__((target("supervisor"))) would give it the mode of its caller
inline float measure(Shape *S) { return S->area(3); }

IPU_WORKER static void kernel(void *Argument) {
  auto *S = static_cast<Shape *>(Argument);
  assert(S->area(4) == 8 && measure(S) == 6 && S->Grow(2) == 10);
}

int main(int Count, char **) {
  Shape S, *volatile Pointer = &S;
  S.Grow = [Factor = 5.f * Count](float X) { return Factor * X; };
#ifdef DIRECT
  // DIRECT: virtual-calls.cpp:[[@LINE+1]]:{{.*}} error: 'supervisor' code cannot call 'area'
  Pointer->area(3);
#elif defined(INLINE)
  measure(Pointer);
#endif
  ipu_run_all(kernel, Pointer);
}
