# RUN: not llvm-mc -filetype=obj %s 2>&1 >/dev/null \
# RUN:   | FileCheck %s --implicit-check-not=error:

.section .text.section
nop
# CHECK: :[[#@LINE+1]]:1: error: rpt needs its section aligned to 8 bytes
rpt 1, 0
{ nop ; fnop }

.section .text.body
.align 8
# CHECK: :[[#@LINE+1]]:1: error: the body of rpt is not 8-byte aligned
rpt 1, 0
{ nop ; fnop }

.align 8
{ rpt $m0, (2f - 1f) / 8 - 1 ; fnop }
1:
# CHECK: :[[#@LINE+1]]:3: error: the body of rpt may not hold a control or system instruction
{ bri 1b ; fnop }
# CHECK: :[[#@LINE+1]]:3: error: the body of rpt may not hold a control or system instruction
{ nop ; get $a0, $TAS }
# CHECK: :[[#@LINE+1]]:1: error: the body of rpt may hold only bundles
nop
nop
2:

# CHECK: :[[#@LINE+1]]:3: error: the body of rpt needs 3 bundles, but has 1
{ rpt 1, 2 ; fnop }
{ nop ; fnop }

.section .text.other
.supervisor
nop
# CHECK: :[[#@LINE+1]]:1: error: sendpicp must be 8-byte aligned
sendpicp 0, 0, 0, 0, 0, 0
.byte 0
# CHECK: :[[#@LINE+1]]:1: error: instruction is not 4-byte aligned
nop
nop

.section .text.long
.worker
.align 8
# CHECK: :[[#@LINE+1]]:3: error: value 256 is not in the range [0, 255]
{ rpt 1, (2f - 1f) / 8 - 1 ; fnop }
1:
.rept 257
{ nop ; fnop }
.endr
2:
