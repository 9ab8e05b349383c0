// The builtins that say where code runs.
// RUN: for level in -O0 -O2; do \
// RUN:   clang -march=ipu21 -msupervisor $level %s -o %t && \
// RUN:   ipu-run --device Sim21:tiles=3 %t || exit; done

#include "Inputs/Expect.h"
#include <ipu.h>

enum { STATUS = 0x01, TILE_ID = 0x03, FP_ICTL = 0x20, FP_CTL = 2, NANOO = 1 << 20 };

__attribute__((target("both"), noinline)) static int is_worker(void) {
  return IPU(is_worker_mode)();
}

IPU_WORKER static void kernel(void *unused) {
  TRUE(IPU(is_worker_mode)() && is_worker());
  EXPECT(IPU(get_worker_id)(), unsigned, ipu_worker_id());
  EXPECT(IPU(get)(STATUS) & 7, unsigned, ipu_worker_id());
  // A worker starts with the supervisor's $FP_ICTL.
  EXPECT(IPU(uget)(FP_CTL), unsigned, NANOO);
  // The third address is split between the tops of the two words.
  EXPECT(IPU(tapack)(V(char *, (char *)0x50008), V(char *, (char *)0x60010),
                     V(char *, (char *)0x70018)),
         uint2, 0x50008 | 0x018 << 21, 0x60010 | 0xe0 << 21);
}

static int states[6];

__attribute__((colossus_vertex)) static void vertex(void) {
  *(int *)IPU(get_vertex_base)() += 1;
}

int main(void) {
  TRUE(!IPU(is_worker_mode)() && !is_worker());
  EXPECT(IPU(get_tile_id)(), unsigned, ipu_tile_id());
  EXPECT(IPU(get)(TILE_ID), unsigned, ipu_tile_id());

  unsigned before = IPU(get_scount_l)(), between = ipu_cycles();
  TRUE(before < between && between < IPU(get_scount_l)());
  EXPECT(IPU(get_scount_u)(), unsigned, 0);

  IPU(put)(NANOO, FP_ICTL);
  ipu_run_all(kernel, NULL);

  __asm__ volatile("runall %0, %1, 1\n sync 2" ::"r"(vertex), "r"(states) : "memory");
  for (int i = 0; i < 6; ++i)
    TRUE(states[i] == 1);
  return failures;
}
