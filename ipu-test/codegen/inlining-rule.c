// A function is inlined into another mode only if it would mean the same there.
// RUN: clang -O2 -S -emit-llvm %s -o - | FileCheck %s

#include <ipudef.h>

#define WORKER __attribute__((target("worker")))
#define SUPERVISOR __attribute__((target("supervisor")))
#define BOTH __attribute__((target("both")))

WORKER static void integers(int *p) { *p += 1; }
WORKER static void floats(float *p) { *p += 1; }
WORKER static void halves(half *p) { *p += *p; }
WORKER static void vectors(float2 *p) { *p += *p; }
WORKER static void draws(unsigned *p) { *p = __builtin_ipu_urand32(); }
SUPERVISOR static void soft(float *p) { *p += 1; }
SUPERVISOR static void counts(unsigned *p) { *p = __builtin_ipu_get_scount_l(); }
BOTH static void shared(half *p) { *p += *p; }

#define CALL_ALL(p)                                                            \
  integers(p[0]), floats(p[1]), halves(p[2]), vectors(p[3]), draws(p[4]),      \
      soft(p[5]), counts(p[6]), shared(p[7])

// CHECK-LABEL: define {{.*}} @worker(
// CHECK-NOT:   call {{.*}}void
// CHECK:       call {{.*}} @counts(
// CHECK-NOT:   call
// CHECK:       ret void
WORKER void worker(void **p) { CALL_ALL(p); }

// CHECK-LABEL: define {{.*}} @supervisor(
// CHECK-NOT:   @integers
// CHECK:       call {{.*}} @floats(
// CHECK:       call {{.*}} @halves(
// CHECK:       call {{.*}} @vectors(
// CHECK:       call {{.*}} @draws(
// CHECK-NOT:   call {{.*}}void
// CHECK:       ret void
SUPERVISOR void supervisor(void **p) { CALL_ALL(p); }

// CHECK-LABEL: define {{.*}} @both(
// CHECK-NOT:   @integers
// CHECK:       call {{.*}} @floats(
// CHECK:       call {{.*}} @halves(
// CHECK:       call {{.*}} @vectors(
// CHECK:       call {{.*}} @draws(
// CHECK-NOT:   @soft
// CHECK:       call {{.*}} @counts(
// CHECK-NOT:   call
// CHECK:       ret void
BOTH void both(void **p) { CALL_ALL(p); }
