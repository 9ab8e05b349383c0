// A vertex finds its state and its stack, and hands its result to $SSR.LC.
// RUN: for cpu in ipu1 ipu2 ipu21; do for level in -O0 -O2; do \
// RUN:   clang -march=$cpu $level -msupervisor %s -o %t && ipu-run %t || exit; \
// RUN: done; done

#include <arch/gc_tile_defines.h>
#include <assert.h>
#include <ipu.h>
#include <math.h>

struct State {
  float in, out;
};
register struct State *state __asm__("$mvertex_base");

__attribute__((colossus_vertex)) static int root(void) {
  state->out = cbrtf(state->in);
  return state->in >= 0;
}

static int all_succeed(struct State *states) {
  unsigned status;
  __asm__ volatile("put $CR, %1\n runall %2, %3, %4\n sync %5\n get %0, $SSR"
                   : "=r"(status)
                   : "r"(1 << CSR_S_CR__LC_SET__SHIFT), "r"(root), "r"(states),
                     "i"(sizeof *states / 4), "i"(TEXCH_SYNCZONE_LOCAL)
                   : "memory");
  return status >> CSR_S_SSR__LC__SHIFT & 1;
}

int main(void) {
  struct State states[CTXT_WORKERS] = {{0}, {1}, {8}, {27}, {64}, {125}};
  assert(all_succeed(states));
  for (int i = 0; i != CTXT_WORKERS; ++i)
    assert(states[i].out == i);
  states[4].in = -8;
  assert(!all_succeed(states) && states[4].out == -2);
}
