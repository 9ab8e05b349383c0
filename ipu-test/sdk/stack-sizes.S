// RUN: clang -march=ipu21 -c %s -o %t.o
// RUN: llvm-readobj -S --sr --sd %t.o | FileCheck %s
// RUN: clang -nostdlib %t.o -o %t -Wl,-e,leaf
// RUN: llvm-objdump -s -j .stack_sizes.leaf %t | FileCheck %s --check-prefix=LINKED

#include "poplar/StackSizeDefs.hpp"

#define SAVED 8

// A record may come before its function or section, and sets bit 31 if it
// covers the callees.
// CHECK-LABEL: Name: .stack_sizes..text.leaf (
// CHECK: 0000: 00000000 98808080 08 |
DEF_STACK_USAGE (SAVED + 4 * 4) .text.leaf
// CHECK-LABEL: Name: .rela.stack_sizes..text.leaf (
// CHECK: 0x0 {{.*}} .text.leaf 0x0

// CHECK-LABEL: Name: .text.leaf (
// CHECK: Flags [ (0x40000006)
// CHECK: Size: 8
  .section ".text.leaf", FUNCTION_IS_WORKER
  .globl leaf
leaf:
  nop
// CHECK-LABEL: Name: .stack_sizes.leaf (
// CHECK: 0000: 00000000 08 |
// LINKED: 0000 00c00400 08 .
DEF_STACK_SIZE_OWN SAVED leaf
  br $lr

// CHECK-LABEL: Name: .stack_sizes.__runCodelet_Add___float (
// CHECK: 0000: 00000000 80808080 08 |
.macro VERTEX type
DEF_STACK_USAGE 0 __runCodelet_Add___\type\()
  .section .text.\type
__runCodelet_Add___\type:
  exitz $mzero
.endm
VERTEX float
