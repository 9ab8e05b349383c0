# RUN: llvm-mc -g -filetype=obj %s -o %t.o
# RUN: llvm-objdump -d -l %t.o | FileCheck %s --check-prefix=LINE
# RUN: llvm-objdump --dwarf=frames %t.o | FileCheck %s --check-prefix=CFI

## A bundle has one row, with the line of its first instruction.
.cfi_sections .debug_frame, .eh_frame
f:
.cfi_startproc
  add $sp, $sp, -8      # LINE: debug-info.s:[[#@LINE]]
                        # LINE-NEXT: 0: {{.*}} add
.cfi_def_cfa_offset 8
  {
    st32 $lr, $sp, 1    # LINE-NEXT: debug-info.s:[[#@LINE]]
    fnop                # LINE-NEXT: 4: {{.*}} {
  }
.cfi_offset $lr, -4
.cfi_register $a6, $a0
  ldconst $m0, -1       # LINE: debug-info.s:[[#@LINE]]
                        # LINE-NEXT: c: {{.*}} setzi
                        # LINE-NEXT: 10: {{.*}} or
.cfi_endproc

# CFI:      .debug_frame contents:
# CFI:      Code alignment factor: 1
# CFI-NEXT: Data alignment factor: -4
# CFI-NEXT: Return address column: 10
# CFI:      0x0: CFA=reg11{{$}}
# CFI-NEXT: 0x4: CFA=reg11+8{{$}}
# CFI-NEXT: 0xc: CFA=reg11+8: reg10=[CFA-4], reg21=reg15

## Pointers are absolute.
# CFI:      .eh_frame contents:
# CFI:      Augmentation: "zR"
# CFI:      Augmentation data: 00
