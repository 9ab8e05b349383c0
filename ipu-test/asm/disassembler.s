# RUN: llvm-mc -filetype=obj -mcpu=ipu21 %s -o %t.o
# RUN: llvm-objdump -d --no-print-imm-hex --no-show-raw-insn %t.o \
# RUN:   | FileCheck %s --check-prefixes=CHECK,IPU21
# RUN: llvm-objdump -d --no-print-imm-hex --no-show-raw-insn --mcpu=ipu2 %t.o \
# RUN:   | FileCheck %s --check-prefixes=CHECK,IPU2
# RUN: llvm-objdump -d --print-imm-hex %t.o | FileCheck %s --check-prefix=HEX

# CHECK: file format elf32-colossus
add $m0, $m0, -1     # CHECK:      0: add $m0, $m0, -1
                     # HEX:           add $m0, $m0, 0xffff
target:
swap8 $a0, $a1       # IPU21:      4: swap8 $a0, $a1
                     # IPU2:       4: <unknown>
{ bri 1 ; fnop }     # CHECK-NEXT: 8: {
                     # CHECK-NEXT:      bri 0x4
                     # CHECK-NEXT:      fnop
                     # CHECK-NEXT:    } <target>

## No form; a misaligned pair; $m12:13; a bundle with a bad word; a stray bit 31.
.long 0x03000000     # CHECK-NEXT: 10: <unknown>
.long 0x52007910     # CHECK-NEXT: 14: <unknown>
.long 0x4d0000c1     # CHECK-NEXT: 18: <unknown>
.long 0x83000000     # CHECK-NEXT: 1c: <unknown>
.long 0x9ad00000
.long 0x83000000     # CHECK-NEXT: 24: <unknown>

.supervisor
sendpicp 42, 5, 1, 0 # CHECK-NEXT: 28: sendpicp 42, 5, 1, 0, 1600, 86016
.long 0x19015000
sendpicp 1, 2, 3, 1, 4, 5 # CHECK-NEXT: 30: sendpicp 1, 2, 3, 1, 4, 5
sync 2               # CHECK-NEXT: 38: sync 2

## The section ends in the middle of a bundle, and of a word.
.long 0x99e00000     # CHECK-NEXT: 3c: <unknown>
.short 1             # CHECK-NEXT: 40: <unknown>
