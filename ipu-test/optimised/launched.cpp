// What a worker was launched with is shown after its register has been reused,
// unless the source assigns it, or another caller could have given another.

// RUN: clang++ -O2 -g -msupervisor %s -o %t
// RUN: %lldb -b %t -o 'breakpoint set -n stop -c "$worker == 4" -G1 -C bt' \
// RUN:   -o run | FileCheck %s

#include <ipu.h>
#include <poplar/Vertex.hpp>

#define KEPT __attribute__((noinline))

volatile int sink;

IPU_WORKER KEPT void stop() { sink = 0; }

// CHECK: kernel(kept=0x00001234)
IPU_WORKER static void kernel(void *kept) { stop(); }

// CHECK: assigning(assigned=<unavailable>)
IPU_WORKER static void assigning(void *assigned) {
  assigned = (void *)sink;
  stop();
}

// CHECK: callee(shared=<unavailable>)
IPU_WORKER KEPT static void callee(void *shared) { stop(); }
IPU_WORKER static void caller(void *) { callee((void *)sink); }

// CHECK: Large::compute(this=0x000{{[4-9a-e]....}}, id=4)
struct Large : poplar::MultiVertex {
  IPU_WORKER KEPT void compute(unsigned id) {
    sink = id;
    stop();
  }
} large;

// CHECK: Inlined::compute(this=0x000{{[4-9a-e]....}}, id=4)
struct Inlined : poplar::MultiVertex {
  IPU_WORKER void compute(unsigned id) { stop(); }
} inlined;

#define RUN_ALL(name, state)                                                   \
  asm volatile("setzi $m0, __runCodelet_" #name "\n"                           \
               "runall $m0, %0, 0\n"                                           \
               "sync 2" ::"r"(&state)                                          \
               : "$m0", "memory")

int main() {
  ipu_run_all(kernel, (void *)0x1234);
  ipu_run_all(assigning, (void *)0x1234);
  ipu_run_all(caller, (void *)0x1234);
  if (sink)
    ipu_run_all(callee, nullptr);
  RUN_ALL(Large, large);
  RUN_ALL(Inlined, inlined);
}
