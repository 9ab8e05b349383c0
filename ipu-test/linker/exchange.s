## The supervisor fetches 64 bytes ahead, which may reach the next element.
# RUN: llvm-mc -filetype=obj --defsym SIZE=0x3fc0 %s -o %t.o && ld.lld %t.o -o %t
# RUN: llvm-nm %t | FileCheck %s -DDATA=00050000
# RUN: llvm-mc -filetype=obj --defsym SIZE=0x3fc4 %s -o %t.o && ld.lld %t.o -o %t
# RUN: llvm-nm %t | FileCheck %s -DDATA=00054000
## Exchange code that is dropped costs nothing.
# RUN: ld.lld %t.o -o %t --gc-sections -e other
# RUN: llvm-nm %t | FileCheck %s -DDATA=0004c008
# CHECK: [[DATA]] d data

  .supervisor
  .globl _start, other
_start:
  delayxpic 0, 0, 0
  .org SIZE

  .section .text.other, "ax"
other:
  setzi $m0, data

  .data
data:
  .long 1
