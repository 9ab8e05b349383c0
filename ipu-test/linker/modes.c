// A direct call between files never passes a float in the wrong registers.
// RUN: clang -c %s -DCALLEE -o %t.worker.o
// RUN: clang -c %s -DCALLEE -msupervisor -o %t.supervisor.o
// RUN: clang -c %s -DCALLEE -mboth -o %t.both.o
// DEFINE: %{link} = clang -g -nostdlib -Wl,-e,caller %s -o %t

// RUN: %{link} %t.worker.o
// RUN: %{link} -msupervisor %t.supervisor.o
// RUN: %{link} -msupervisor %t.both.o
// RUN: rm -f %t.a && llvm-ar rc %t.a %t.supervisor.o
// RUN: %{link} -mboth %t.a
// RUN: llvm-nm %t | FileCheck %s --check-prefix=NAMES --implicit-check-not=__supervisor_
// NAMES: T pass

// RUN: not %{link} -msupervisor %t.worker.o 2>&1 | FileCheck %s -DFROM=supervisor -DTO=worker
// RUN: not %{link} -mboth %t.worker.o 2>&1 | FileCheck %s -DFROM=both -DTO=worker
// RUN: not %{link} %t.supervisor.o 2>&1 | FileCheck %s -DFROM=worker -DTO=supervisor
// RUN: not %{link} -O2 %t.both.o 2>&1 | FileCheck %s -DFROM=worker -DTO=both

#ifdef CALLEE
float pass(float x) { return x; }
int agree(double x, float *y) { return 0; }
#else
float pass(float x);
int agree(double x, float *y);

void caller(float *x) {
  agree(1.0, x);
  // CHECK-NOT: agree
  // CHECK: error: '[[FROM]]' code cannot call 'pass', which is '[[TO]]' code
  // CHECK-NEXT: >>> defined in {{.*}}[[TO]].o
  // CHECK-NEXT: >>> called from modes.c:[[@LINE+1]]
  *x = pass(*x);
}
#endif
