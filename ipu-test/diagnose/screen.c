// Many different findings still fit a screen.
// RUN: clang -march=ipu21 -msupervisor -g %s -o %t
// RUN: %run --device Sim21:tiles=200 %t > %t.out
// RUN: test $(wc -l < %t.out) -le 26
// RUN: FileCheck %s < %t.out
// CHECK: Hang: tiles 1,3,5,7,...,99 returned early at screen.c:[[@LINE+7]] while the others wait
// CHECK: and more on tiles {{.*}}, which 'ipu diagnose --all' shows
// CHECK: Suspects: tiles 1,3,5,7,...,99.
#include <ipu.h>

int main(void) {
  if (ipu_tile_id() % 2 && ipu_tile_id() < 100)
    return ipu_tile_id();
  ipu_sync();
  return 0;
}
