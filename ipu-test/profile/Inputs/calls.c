// Each function spins for a known number of turns, under several callers.

#include <ipu.h>
#include <setjmp.h>

#define KEPT __attribute__((noinline)) static

KEPT void spin(unsigned n) {
  __asm__ volatile("mov $m5, %0\n1: brnzdec $m5, 1b" ::"r"(n - 1) : "$m5");
}

KEPT void twice(unsigned n) {
  spin(n);
  spin(3 * n);
}

KEPT void odd(unsigned depth);

KEPT void even(unsigned depth) {
  if (depth)
    odd(depth - 1);
  spin(100);
}

KEPT void odd(unsigned depth) { even(depth - 1); }

static jmp_buf back;

KEPT void leave(void) { longjmp(back, 1); }

KEPT void kernel(void *unused) { spin(500 * (ipu_worker_id() + 1)); }

void (*volatile pointer)(unsigned) = twice;

int main(void) {
  twice(1000);
  pointer(2000);
  even(600);
  if (!setjmp(back))
    leave();
  spin(7000);
  ipu_run_all(kernel, 0);
}
