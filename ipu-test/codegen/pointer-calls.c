// A call through a pointer passes floats as its callee expects, in any mode.
// RUN: for options in -O0 '-O2 -g' '-Os -Wl,--gc-sections,--icf=all'; do \
// RUN:   clang -msupervisor $options %s -o %t && ipu-run %t | FileCheck %s || exit; \
// RUN: done

// The supervisor cannot run worker code that has no twin.
// RUN: clang -msupervisor -g %s -o %t
// RUN: not ipu-run %t wrong 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: Fault: tile 0 faulted in apply at pointer-calls.c
// WRONG: wrong mode: the supervisor cannot call 'worker_half' through a pointer, since it is worker code

// A caller that does not search the tables is stopped, and told what to do.
// RUN: clang -msupervisor -S %s -o - | sed s/__ipu_other_callees/nothing/ > %t.s
// RUN: clang %t.s -o %t && not ipu-run %t 2>&1 | FileCheck %s --check-prefix=OLD
// OLD: wrong mode: this call through a pointer passes floats in other registers than '__supervisor_sqrtf', which is not worker code; compile the caller again

#include <ipu.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

typedef float Function(float);
typedef float Pair __attribute__((vector_size(8)));
typedef _Float16 Halves __attribute__((vector_size(8)));

float triple(float x) { return 3 * x; }
float same(float x) { return x; }
IPU_WORKER float worker_half(float x) { return x / 2; }
IPU_WORKER float worker_same(float x) { return x; }

Pair mixed(int a, float b, Halves c, signed char d, Pair e, double f,
           _Float16 g) {
  return (Pair){a + b + c[0] + c[3] + d, e[0] * e[1] + f + g};
}

float sum(int count, ...) {
  va_list list;
  va_start(list, count);
  float total = 0;
  while (count--)
    total += va_arg(list, double);
  return total;
}

void put(float x, float *to) { *to = x; }

struct Job {
  Function *library, *own, *same, *from_worker;
  typeof(mixed) *mixed;
  typeof(sum) *sum;
  typeof(put) *put;
};

// Supervisor code, which a kernel calls too.
__attribute__((noinline)) int apply(Function *f, int x) { return f(x); }

// The optimiser sees through this pointer.
IPU_WORKER static float call(Function *f, float x) { return f(x); }

IPU_WORKER void kernel(void *argument) {
  struct Job *job = argument;
  if (ipu_worker_id())
    return;
  // CHECK: 4 48 16 8 6
  Function *volatile local = worker_half;
  printf("%g %g %g %g %g\n", job->library(16), job->own(16), job->same(16),
         local(16), call(triple, 2));
  // CHECK-NEXT: 6.5 42.75 3.5 7
  Pair p = job->mixed(1, 2.5f, (Halves){3, 0, 0, 4}, -4, (Pair){6, 7}, .5, .25);
  float stored;
  job->put(7, &stored);
  printf("%g %g %g %g\n", p[0], p[1], job->sum(2, 1.5, 2.0), stored);
  // CHECK-NEXT: 5 10 30 3
  job->from_worker = cbrtf;
  printf("%d %d %d %d\n", apply(worker_half, 10), apply(worker_same, 10),
         apply(job->own, 10), apply(job->from_worker, 28));
}

int main(int argc, char **argv) {
  struct Job job = {sqrtf, triple, same, 0, mixed, sum, put};
  ipu_run_all(kernel, &job);
  // CHECK-NEXT: 4 5
  printf("%d %d\n", apply(job.from_worker, 65), apply(job.library, 25));
  if (argc > 1)
    apply(worker_half, 2);
}
