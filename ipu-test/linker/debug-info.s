# Line tables are read through their relocations before a link, and after it.
# RUN: clang -march=ipu2 -g -c %s -o %t.o
# RUN: llvm-objdump -dl %t.o | FileCheck %s
# RUN: clang -nostdlib %t.o -o %t
# RUN: llvm-objdump -dl %t | FileCheck %s

  .globl _start
_start:
# CHECK: debug-info.s:[[@LINE+2]]
# CHECK-NEXT: setzi
  setzi $m0, 1
# CHECK: debug-info.s:[[@LINE+2]]
# CHECK-NEXT: bri
  bri _start
