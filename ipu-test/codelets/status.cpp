// RUN: popc --target ipu21 %s -o %t.gp
// RUN: ipu-run --vertex One --set ok=true %t.gp | FileCheck %s --check-prefix=PRINTS
// RUN: ipu-run --vertex All --set failing=6 %t.gp
// RUN: ipu-run --vertex Boss --set ok=1 %t.gp
// RUN: for job in "One --set ok=false" "All --set failing=4" "Boss --set ok=0"; do \
// RUN:   ipu-run --vertex $job %t.gp 2>&1; echo "status $?"; \
// RUN: done | FileCheck %s

// PRINTS: no line break
// CHECK:      error: vertex 'One' returned false
// CHECK-NEXT: status 1
// CHECK-NEXT: error: vertex 'All' returned false
// CHECK-NEXT: status 1
// CHECK-NEXT: error: vertex 'Boss' returned false
// CHECK-NEXT: status 1

#include <poplar/Vertex.hpp>
#include <print.h>
using namespace poplar;

struct One : Vertex {
  bool ok;
  bool compute() { return ok && printf("no line break"); }
};
struct All : MultiVertex {
  unsigned failing;
  bool compute(unsigned worker) { return worker != failing; }
};
struct Boss : SupervisorVertex {
  Input<bool> ok;
  __attribute__((target("supervisor"))) bool compute() { return ok; }
};
