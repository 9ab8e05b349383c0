// What tiles print under `ipu each` is labelled, though each runs alone.
// RUN: clang -march=ipu21 -g %s -o %t.elf
// RUN: %lldb %t.elf -o 'platform connect Sim21:tiles=3' -o 'process attach' \
// RUN:   -o 'ipu each process continue' | FileCheck %s

// CHECK-LABEL: (lldb) ipu each
// CHECK-NEXT:  [0-2] the same
// CHECK-NEXT:  [0,2] even
// CHECK-NEXT:  [1] odd

#include <ipu.h>
#include <stdio.h>

int main(void) {
  puts("the same");
  puts(ipu_tile_id() % 2 ? "odd" : "even");
}
