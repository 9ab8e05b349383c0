// RUN: clang -march=ipu21 -msupervisor -O2 -g %s -o %t.elf
// RUN: %lldb %t.elf -o 'platform connect Sim21:tiles=2' -o run -o 'ipu profile' \
// RUN:   | FileCheck %s
// Tile 1 has twice the turns, each of which takes a round of six cycles.
// CHECK:      compute sync exchange idle slots phase, over all tiles
// CHECK-NEXT: 54,{{...}} 0 0 {{.}}% phase 2
// CHECK-NEXT: {{^ +[0-9]+}} 24,000 {{5..|6..}} 100% phase 7
// CHECK-NEXT: 18,{{...}} 0 0 {{.}}% phase 1
// CHECK-NEXT: compute

// RUN: ipu-run --device Sim21:tiles=2 --profile - %t.elf \
// RUN:   | FileCheck %s --check-prefix=TRACE
// TRACE: "name":"sync"{{[^}]*}}"phase":"phase 7"
// TRACE-SAME: "name":"phase 1: spin"{{.*}}"name":"phase 2: spin"

#include <ipu.h>

volatile unsigned __ipu_phase;
unsigned from, to;

IPU_WORKER static void spin(void *turns) {
  unsigned n = (unsigned)turns * (ipu_tile_id() + 1);
  __asm__ volatile("mov $m5, %0\n1: brnzdec $m5, 1b" ::"r"(n) : "$m5");
}

int main(void) {
  __ipu_phase = 1;
  ipu_run_all(spin, (void *)1000);
  __ipu_phase = 2;
  ipu_run_all(spin, (void *)3000);
  __ipu_phase = 7;
  ipu_exchange(&to, 0, &from, sizeof from);
  __ipu_phase = 0;
  ipu_sync();
}
