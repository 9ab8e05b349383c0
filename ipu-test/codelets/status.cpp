// RUN: popc --target ipu21 %s -o %t.gp
// RUN: ipu-run --vertex One --set ok=true %t.gp | FileCheck %s --check-prefix=PRINTS
// RUN: ipu-run --vertex All --set failing=6 %t.gp
// RUN: ipu-run --vertex Boss --set ok=1 %t.gp
// Assembly behind a void compute has no status.
// RUN: ipu-run --vertex Silent %t.gp
// Each worker's random numbers are its own.
// RUN: ipu-run --vertex Dice --size out=6 --out out=%t.npy %t.gp
// RUN: %python -c "import numpy; assert len({0, *numpy.load(r'%t.npy')}) == 7"
// A load that only steps a pointer reads nothing.
// RUN: ipu-run --check --vertex Skip --size v=6 --set v=0 %t.gp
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
struct Silent : Vertex {
  static const bool isExternalCodelet = true;
  void compute();
};
asm(".globl __runCodelet_Silent; .p2align 2; __runCodelet_Silent: exitnz $mzero");
struct Dice : MultiVertex {
  Output<Vector<unsigned>> out;
  void compute(unsigned worker) { out[worker] = __builtin_ipu_urand32(); }
};
struct Skip : MultiVertex {
  InOut<Vector<unsigned>> v;
  void compute(unsigned worker) {
    unsigned *at = v.data();
    asm volatile("ld32step $mzero, $mzero, %0+=, %1" : "+r"(at) : "r"(worker));
    *at = worker;
  }
};
