// RUN: clang -march=ipu21 %s -o %t.elf
// RUN: ipu-run %t.elf one "two words" "" | FileCheck %s
// CHECK: 0: {{.*}}arguments.c.tmp.elf.
// CHECK-NEXT: 1: one.
// CHECK-NEXT: 2: two words.
// CHECK-NEXT: 3: .
// CHECK-NOT: :

// Long lists go in the heap, which malloc then leaves alone.
// RUN: ipu-run %t.elf $(seq 1000) | FileCheck %s --check-prefix=MANY
// MANY: 1: 1.
// MANY: 1000: 1000.
// RUN: clang -march=ipu21 %s -o %t.elf -Wl,--defsym=__heap_size=2048
// RUN: not ipu-run %t.elf $(seq 1000) 2>&1 | FileCheck %s --check-prefix=FULL
// FULL: arguments do not fit in the heap

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  void *volatile block = calloc(100, 1);
  for (int i = 0; i != argc; ++i)
    printf("%d: %s.\n", i, argv[i]);
  return argv[argc] != NULL;
}
