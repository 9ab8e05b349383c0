# RUN: llvm-mc -filetype=obj %s -o %t.o
# RUN: llvm-objdump --no-print-imm-hex -d --no-show-raw-insn %t.o | FileCheck %s
# RUN: llvm-readobj -S %t.o | FileCheck %s --check-prefix=ALIGN

.align 8
start:
  { rpt $m2, (2f - 1f) / 8 - 1 ; fnop }
1:
  { nop ; fnop }
  { nop ; fnop }
2:
# CHECK: rpt $m2, 1

## A distance is known while parsing, across bundles and changes of mode.
.supervisor
.worker
.if (. - start) % 8 == 0
  nop
.endif
  rpt 4095, 0
  { nop ; fnop }
# CHECK:      18: nop
# CHECK-NEXT: 1c: rpt 4095, 0

.allow_optimizations
.section .text.optimized
  .space 4
  { rpt 1, 0 ; fnop }
  { nop ; fnop }
  { rpt 2, 0 ; fnop }
  { nop ; fnop }
# CHECK:       4: rpt 1, 0
# CHECK-NEXT:  8: {
# CHECK:      10: {
# CHECK-NEXT:     rpt 2, 0
# ALIGN:      Name: .text.optimized
# ALIGN:      AddressAlignment:
# ALIGN-SAME: {{ 8$}}

# RUN: echo "rpt 1, 0 ; nop ; .allow_invalid_repeat" \
# RUN:   | llvm-mc -filetype=obj -o /dev/null
