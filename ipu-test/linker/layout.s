# RUN: clang -march=ipu21 -c %s -o %t.o
# RUN: ld.lld %t.o -o %t
# RUN: llvm-readelf -S -l -x .text %t | FileCheck %s

# CHECK:      .text        PROGBITS 0004c000
# CHECK-NEXT: boot         PROGBITS 0004c014
# CHECK-NEXT: .rodata      PROGBITS 0004c018
# CHECK-NEXT: .data        PROGBITS 0004c020
# CHECK-NEXT: table        PROGBITS 0004c024
# CHECK-NEXT: .bss         NOBITS   0004c028
# CHECK-NEXT: .interleaved PROGBITS 000e7fe0

## No segment holds a header, or the gap below the interleaved data.
# CHECK:      LOAD {{.*}} 0x0004c000 0x00018 0x00018 R E
# CHECK-NEXT: LOAD {{.*}} 0x0004c018 0x00010 0x00050 RW
# CHECK-NEXT: LOAD {{.*}} 0x000e7fe0 0x00014 0x00014 RW
# CHECK-NOT:  LOAD

## Code is padded with nop.
# CHECK: 0x0004c000 {{[0-9a-f]+}} 0000e019 0000e019 0000e019

## Options and scripts override the layout.
# RUN: ld.lld %t.o -o %t -Ttext=0x50000
# RUN: llvm-nm %t | FileCheck %s --check-prefix=MOVED
# RUN: ld.lld %t.o -o %t --image-base=0x50000
# RUN: llvm-nm %t | FileCheck %s --check-prefix=MOVED
# RUN: echo 'OUTPUT_FORMAT(elf32-colossus) SECTIONS { .text 0x50000 : { *(.text*) } .rodata : { *(.rodata) } \
# RUN:   .interleaved 0x80000 : { *(.interleaved) } }' > %t.ld
# RUN: ld.lld %t.o -o %t -T %t.ld
# RUN: llvm-nm %t | FileCheck %s --check-prefix=MOVED
# MOVED: 00050000 T _start

  .globl _start
_start:
  bri _start

  .section .text.aligned, "ax"
  .p2align 4
  br $lr

  .section .interleaved, "aw"
  .p2align 4
  .zero 20

  .section table, "aw"
  .long 1

  .section boot, "ax"
  .p2align 2
  br $lr

  .bss
  .zero 64

  .data
  .long 2

  .section .rodata
  .byte 3
