#include <ipu.h>
#include <stdio.h>
#include <stdlib.h>

#define KEPT __attribute__((used, retain, noinline))

int touched, results[6];

KEPT int faults(void) {
  ++touched;
  return *(volatile int *)4;
}

KEPT int aborts(void) {
  ++touched;
  abort();
}

KEPT int recurses(int depth) {
  volatile int here = ++touched;
  return depth < 0 ? 0 : recurses(depth + 1) + here;
}

IPU_WORKER static void stray(void *place) {
  results[ipu_worker_id()] = 100;
  *(volatile int *)place = 1;
}

KEPT void launches(void) { ipu_run_all(stray, 0); }

IPU_WORKER static void kernel(void *unused) { ++results[ipu_worker_id()]; }

int main(void) {
  ipu_run_all(kernel, 0);
  printf("cycles %llu, touched %d, result %d\n", ipu_cycles(), touched,
         results[5]);
}
