// RUN: not clang -S -emit-llvm %s -o /dev/null -DCASE=1 2>&1 | FileCheck %s --check-prefix=TWO
// RUN: not clang -S -emit-llvm %s -o /dev/null -DCASE=2 2>&1 | FileCheck %s --check-prefix=VERTEX
// RUN: not clang -S -emit-llvm %s -o /dev/null -DCASE=3 2>&1 | FileCheck %s --check-prefix=CALL
// RUN: not clang -S -emit-llvm %s -o /dev/null -DCASE=4 2>&1 | FileCheck %s --check-prefix=FLOAT
// RUN: not clang -S -emit-llvm %s -o /dev/null -DCASE=5 2>&1 | FileCheck %s --check-prefix=TLS
// RUN: not clang -c %s -o /dev/null -DCASE=6 2>&1 | FileCheck %s --check-prefix=ATOMIC

#if CASE == 1
// TWO: errors.c:[[@LINE+1]]:{{.*}} 'f' names two execution modes, 'worker' and 'both'
__attribute__((target("worker,both"))) void f(void) {}
#elif CASE == 2
// VERTEX: errors.c:[[@LINE+3]]:{{.*}} vertex 'f' must be worker code
// VERTEX: errors.c:[[@LINE+2]]:{{.*}} vertex 'f' cannot take arguments
// VERTEX: errors.c:[[@LINE+1]]:{{.*}} vertex 'f' must return void or an integer
__attribute__((colossus_vertex, target("both"))) float f(int x) { return 0; }
#elif CASE == 3
__attribute__((colossus_vertex)) void vertex(void);
// CALL: errors.c:[[@LINE+1]]:{{.*}} vertex 'vertex' cannot be called
void f(void) { vertex(); }
#elif CASE == 4
static float twice(float x) { return x + x; }
// FLOAT: errors.c:[[@LINE+2]]:{{.*}} 'supervisor' code cannot call 'twice', which is 'worker' code
// FLOAT: errors.c:[[@LINE-2]]:{{.*}} note: __attribute__((target("supervisor"))) would give
__attribute__((target("supervisor"))) int f(void) { return twice(1); }
#elif CASE == 5
// TLS: errors.c:[[@LINE+1]]:{{.*}} thread-local storage is not supported
_Thread_local int x;
#elif CASE == 6
// The back end names the line too, even without -g.
int f(_Atomic int *counter) {
  // ATOMIC: errors.c:[[@LINE+1]]:{{.*}} error:
  return ++*counter;
}
#endif
