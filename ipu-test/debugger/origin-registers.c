// A variable in a register can be asked about, in any frame and on any tile.
// RUN: clang -march=ipu21 -g -O1 %s -o %t.elf
// RUN: sed -n 's|^// DO: ||p' %s > %t.lldb
// RUN: %lldb %t.elf -o 'platform connect Sim21:tiles=2' -s %t.lldb | FileCheck %s
#include <ipudef.h>
volatile int three = 3, sink, turns = 200000;
volatile half2 pair = {1, 60000}, doubled;

__attribute__((noinline)) void busy(void) {
  __asm__ volatile("setzi $m7, 1\n setzi $m8, 2\n setzi $m9, 3" ::
                       : "$m7", "$m8", "$m9");
  sink = 1;
}

__attribute__((noinline)) void show(int copy, long long both, half2 halves) {
  sink = copy;
  sink = (both >> 32) + both;
  doubled = halves;
}

int main(void) {
  int square = sink = three * three;
  for (int i = turns; i; --i)
    busy();
  show(three, (long long)square << 32 | (unsigned)three, pair + pair);
  busy();
  return square;
}

// DO: ipu break origin-registers.c:16
// DO: run
// DO: ipu origin copy
// CHECK:      tile 0, copy from $m0: loaded by worker 0
// CHECK-NEXT:   in main at origin-registers.c:25
// CHECK-NEXT: tile 0, three at {{.*}}: never written
// DO: ipu origin -t 1 copy
// CHECK:      tile 1, copy from $m0: loaded by worker 0
// DO: ipu origin --register $m0
// CHECK:      tile 0, $m0: loaded by worker 0
// DO: ipu origin --register copy
// CHECK:      error: 'copy' is no $m or $a register
// DO: ipu origin halves[1]
// CHECK:      halves[1] from $a0[1]: {{.*}}, computed by worker 0
// CHECK:        f16v2add {{.*}}[1] = 60000, {{.*}}[1] = 60000
// DO: ipu origin --register $mvertex_base
// CHECK:      set for the worker as it was launched by supervisor

// The calls that only saved and restored it are passed over.
// DO: ipu origin both --all
// CHECK:      ipu origin both
// CHECK-NEXT: tile 0, both from {{.*}}: 9, computed by worker 0
// CHECK-NEXT:   in main at origin-registers.c:22
// DO: expression copy = 77
// DO: ipu origin copy
// CHECK:      copy from $m0: written by the debugger

// DO: ipu break origin-registers.c:12
// DO: ipu app continue
// DO: up
// DO: ipu origin square
// CHECK:      9, computed by worker 0
// CHECK-NEXT:   in main at origin-registers.c:22
