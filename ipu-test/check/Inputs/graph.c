// Runs vertices as a graph's control program does. graph.py describes them.

#include <ipu.h>
#include <stdlib.h>

struct State {
  volatile int *in, *out;
};

#define STATES ((volatile struct State *)0x90000)
#define INPUT ((volatile int *)0x91000)
#define MIDDLE ((volatile int *)0xa1000)
#define OUTPUT ((volatile int *)0xa2000)

int bug;

IPU_WORKER void copy(struct State *self) {
  int own = ipu_worker_id() == 2 ? bug : 0;
  for (int i = 0; i != (own == 2 ? 3 : 4); ++i)
    self->out[i] = self->in[i];
  if (own == 1)
    self->out[4] = 0;
  if (own == 4)
    self->out[0] = self->in[MIDDLE - INPUT];
}

__asm__(".pushsection .text.copy\n.worker\n.p2align 2\n__runCodelet_Copy:\n"
        "mov $sp, $mworker_base\nmov $m0, $mvertex_base\ncall $lr, copy\n"
        "exitz $mzero\n.supervisor\n.popsection");

IPU_WORKER static void spread(void *argument) {
  struct State *shared = argument;
  int self = ipu_worker_id();
  shared->out[self] = shared->in[self];
  if (bug == 6 && self == 5)
    shared->out[6] = 0;
}

__attribute__((noinline)) void __runCodelet_Spread(volatile struct State *self) {
  struct State shared = *self;
  if (bug == 5)
    shared.in[0] = 0;
  ipu_run_all(spread, &shared);
}

int main(int argc, char **argv) {
  bug = argc > 1 ? atoi(argv[1]) : 0;
  for (int i = 0; i != 24; ++i)
    if (bug != 3 || i != 9)
      INPUT[i] = i;
  for (int n = 0; n != 6; ++n)
    STATES[n] = (struct State){INPUT + 4 * n, MIDDLE + 4 * n};
  STATES[6] = (struct State){MIDDLE, OUTPUT};

  for (int n = 0; n != 6; ++n)
    __asm__ volatile("setzi $m0, __runCodelet_Copy\nrun $m0, %0, 0"
                     :
                     : "r"((unsigned)&STATES[n] - 0x4c000)
                     : "$m0", "memory");
  __asm__ volatile("sync 2" ::: "memory");
  __runCodelet_Spread(&STATES[6]);
  return OUTPUT[5] != 5;
}
