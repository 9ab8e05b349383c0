# RUN: llvm-mc -filetype=obj %s -o %t.o
# RUN: llvm-objdump -r %t.o | FileCheck %s
# RUN: llvm-objdump --no-print-imm-hex -d %t.o | FileCheck %s --check-prefix=CODE
# RUN: llvm-objdump -s -j .rodata %t.o | FileCheck %s --check-prefix=DATA

## The printed source makes the same object.
# RUN: llvm-mc %s | llvm-mc -filetype=obj | cmp - %t.o

here:
call $lr, f                  # CHECK:      00 R_COLOSSUS_19_S2 f
brnzdec $m0, here + 4        # CHECK-NEXT: 04 R_COLOSSUS_19_S2 .text+0x4
{ setzi $m0, v               # CHECK-NEXT: 08 R_COLOSSUS_20 v
  setzi $a0, bundled - 2 }   # CHECK-NEXT: 0c R_COLOSSUS_20 bundled-0x2
cmpult $m0, $m0, v           # CHECK-NEXT: 10 R_COLOSSUS_16 v
setzi $m0, v@relative@16@s2  # CHECK-NEXT: 14 R_COLOSSUS_RELATIVE_16_S2 v
.supervisor
run $m0, $m1, v              # CHECK-NEXT: 18 R_COLOSSUS_RUN v
run $m0, $m1, address        # CHECK-NEXT: 1c R_COLOSSUS_RUN *ABS*+0x50004

## A symbol that turns out to be a number is still a byte address.
bri address                  # CODE: bri 0x50004
setzi $m0, end - here        # CODE: setzi $m0, 40
end:
.set address, 0x50004

.data
.byte v                      # CHECK:      00 R_COLOSSUS_8 v
.short v                     # CHECK-NEXT: 01 R_COLOSSUS_16 v
.long v                      # CHECK-NEXT: 03 R_COLOSSUS_32 v
.quad v                      # CHECK-NEXT: 07 R_COLOSSUS_64 v
.short (v + 4)@relative@16@s2 # CHECK-NEXT: 0f R_COLOSSUS_RELATIVE_16_S2 v+0x4
.long v@abs18@s2, v@18@s2    # CHECK-NEXT: 11 R_COLOSSUS_18_S2 v
                             # CHECK-NEXT: 15 R_COLOSSUS_18_S2 v
.long v@abs19@s2 + 8         # CHECK-NEXT: 19 R_COLOSSUS_19_S2 v+0x8
.long v@abs@21               # CHECK-NEXT: 1d R_COLOSSUS_21 v
.reloc ., R_COLOSSUS_16_S3, v # CHECK-NEXT: 21 R_COLOSSUS_16_S3 v
.short 0

.section .rodata
.long address@abs18@s2       # DATA: 01400100
