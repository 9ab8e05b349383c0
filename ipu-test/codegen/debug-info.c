// RUN: clang -g -O2 -c %s -o %t.o
// RUN: ld.lld --unresolved-symbols=ignore-all -e registers %t.o -o %t.elf
// RUN: llvm-dwarfdump --verify %t.elf
// RUN: llvm-dwarfdump --debug-info %t.elf | FileCheck %s
// RUN: llvm-dwarfdump --debug-line %t.o | FileCheck %s --check-prefix=LINE

// A frame can be unwound without -g too.
// RUN: clang -O2 -c %s -o %t.o
// RUN: llvm-dwarfdump --debug-frame %t.o | FileCheck %s --check-prefix=FRAME
// RUN: clang -O2 -funwind-tables -c %s -o %t.o
// RUN: llvm-dwarfdump --eh-frame %t.o | FileCheck %s --check-prefix=EH

// FRAME:      .debug_frame contents:
// FRAME:      Version: 4
// FRAME-NEXT: Augmentation: ""
// FRAME:      Code alignment factor: 1
// FRAME-NEXT: Data alignment factor: -4
// FRAME-NEXT: Return address column: 10
// FRAME:      DW_CFA_def_cfa: reg11 +0

// EH:      .eh_frame contents:
// EH:      Version: 1
// EH-NEXT: Augmentation: "zR"
// EH:      Augmentation data: 00

// CHECK: version = 0x0004, {{.*}} addr_size = 0x04

typedef int int2 __attribute__((vector_size(8)));
typedef float float2 __attribute__((vector_size(8)));

// $a0 is 15, pairs of main registers start at 32, and auxiliary ones at 40.
// CHECK:      DW_AT_frame_base (DW_OP_reg11)
// CHECK:      DW_AT_location (DW_OP_reg0)
// CHECK-NEXT: DW_AT_name ("word")
// CHECK:      DW_AT_location (DW_OP_regx 0x21)
// CHECK-NEXT: DW_AT_name ("words")
// CHECK:      DW_AT_location (DW_OP_reg15)
// CHECK-NEXT: DW_AT_name ("real")
// CHECK:      DW_OP_reg16)
// CHECK-NEXT: DW_AT_name ("small")
// CHECK:      DW_AT_location (DW_OP_regx 0x29)
// CHECK-NEXT: DW_AT_name ("reals")
void registers(int word, int2 words, float real, __fp16 small, float2 reals) {
  asm("" : : "r"(word), "r"(words), "r"(real), "r"(small), "r"(reals));
}

// CHECK:      DW_OP_reg1, DW_OP_piece 0x4, DW_OP_reg2, DW_OP_piece 0x4)
// CHECK-NEXT: DW_AT_name ("wide")
// CHECK-NOT:  DW_OP_reg3)
// CHECK:      DW_OP_reg3, DW_OP_piece 0x4, DW_OP_breg11 +0, DW_OP_piece 0x4)
// CHECK-NEXT: DW_AT_name ("straddling")
void pieces(int first, long long wide, long long straddling) {
  asm("" : : "r"((int)wide), "r"((int)(wide >> 32)), "r"((int)straddling),
      "r"((int)(straddling >> 32)));
}

void use(void *);

// The body starts at the call, once the frame and the local's address are made.
// LINE: 0x000000000000000c [[#@LINE+6]] {{.*}} prologue_end
// CHECK:      DW_AT_frame_base (DW_OP_reg11)
// CHECK:      DW_AT_location (DW_OP_fbreg +0)
// CHECK-NEXT: DW_AT_name ("local")
void in_frame(void) {
  int local;
  use(&local);
}

// CHECK:      DW_AT_frame_base (DW_OP_reg9)
// CHECK:      DW_AT_location (DW_OP_fbreg +0)
// CHECK-NEXT: DW_AT_name ("fixed")
void beside_alloca(int size) {
  int fixed;
  use(&fixed);
  use(__builtin_alloca(size));
}
