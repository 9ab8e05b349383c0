# RUN: llvm-mc -filetype=obj %s -o %t.o
# RUN: llvm-readobj -h -S --section-data %t.o | FileCheck %s -DFLAGS=0x21
# RUN: llvm-mc -filetype=obj -mcpu=ipu1 %s \
# RUN:   | llvm-readobj -h -S --section-data - | FileCheck %s -DFLAGS=0x1
# RUN: llvm-mc -filetype=obj -mcpu=ipu2 %s \
# RUN:   | llvm-readobj -h -S --section-data - | FileCheck %s -DFLAGS=0x2
# RUN: llvm-mc -filetype=obj -mcpu=ipu21 %s \
# RUN:   | llvm-readobj -h -S --section-data - | FileCheck %s -DFLAGS=0x21
# RUN: llvm-mc -filetype=obj -colossus-any-arch %s \
# RUN:   | llvm-readobj -h -S --section-data - | FileCheck %s -DFLAGS=0x0

# CHECK: Class: 32-bit
# CHECK: DataEncoding: LittleEndian
# CHECK: OS/ABI: Standalone
# CHECK: Machine: {{.*}}0xF8
# CHECK: Flags [ ([[FLAGS]])

## Code is padded with zeros to a word, then with nop.
.byte 1
.align 16
# CHECK: 0000: 01000000 0000E019 0000E019 0000E019

.section .text.plain
nop
# CHECK: Name: .text.plain
# CHECK: Flags [ (0x6)
# CHECK: AddressAlignment: 4

.section ".text.worker", "0x40000006"
.globl f, @function
f: nop
# CHECK: Name: .text.worker
# CHECK: Flags [ (0x40000006)

# RUN: llvm-objdump -t %t.o \
# RUN:   | FileCheck %s --check-prefix=SYMBOLS --implicit-check-not=function
# SYMBOLS: g .text.worker {{0+}} f

## Line ends and a byte order mark make no difference, in included files either.
# RUN: mkdir -p "%t dir"
# RUN: { printf '\357\273\277'; sed 's/$/\r/' %s; } > "%t dir/dos.s"
# RUN: llvm-mc -filetype=obj "%t dir/dos.s" | cmp - %t.o
# RUN: echo '.include "dos.s"' | llvm-mc -I "%t dir" -filetype=obj | cmp - %t.o
