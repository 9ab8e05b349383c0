// Stacks and stops merge by function and line, wherever each image has its code.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: for tile in 0 1 2 3; do \
// RUN:   clang -march=ipu21 -msupervisor -g -DPAD=$tile %s -o t_$tile.elf || exit; \
// RUN: done
// RUN: llvm-ar rcS app.a t_?.elf
// RUN: %lldb app.a -o 'platform connect Sim21:tiles=4' -o run -o 'ipu backtrace' \
// RUN:   -o 'ipu backtrace --json' -o 'ipu diagnose' | FileCheck %s

// Equal addresses are not enough.
// RUN: clang -march=ipu21 -msupervisor -g -DPAD=0 -DOTHER %s -o t_1.elf
// RUN: llvm-ar rcS other.a t_?.elf
// RUN: %lldb other.a -o 'platform connect Sim21:tiles=4' -o run \
// RUN:   | FileCheck %s --check-prefix=OTHER

#include <ipu.h>

void pad(void) { __asm__ volatile(".rept %0\n nop\n .endr" ::"i"(2 * PAD)); }

int main(void) {
  if (ipu_tile_id() != 2)
#ifdef OTHER
    ipu_sync();
#else
    ipu_sync();
#endif
}

// CHECK:      tiles 0-1,3 waiting {{.*}} in main at merge.c:25
// CHECK:      (lldb) ipu backtrace
// CHECK-NEXT: tiles 0-1,3 (3), supervisor
// CHECK-NOT:  supervisor
// CHECK:      (lldb) ipu backtrace --json
// CHECK-NEXT: {"groups":[{"count":3,
// CHECK:      tiles 0-1,3: waiting at the barrier in main at merge.c:25

// OTHER-DAG: tiles 0,3 waiting {{.*}} in main at merge.c:25
// OTHER-DAG: tile 1 waiting {{.*}} in main at merge.c:23
