; What an object records beside its code: its CPU, and each function's mode and frame.
; RUN: llc -filetype=obj -stack-size-section -mcpu=ipu1 %s -o %t.o
; RUN: llvm-readobj -h %t.o | FileCheck %s -DFLAGS=0x1
; RUN: llc -filetype=obj -stack-size-section -mcpu=ipu2 %s -o %t.o
; RUN: llvm-readobj -h %t.o | FileCheck %s -DFLAGS=0x2
; RUN: llc -filetype=obj -stack-size-section -mcpu=ipu21 %s -o %t.o
; RUN: llvm-readobj -h %t.o | FileCheck %s -DFLAGS=0x21
; RUN: llvm-readobj -x .colossus.modes -x .stack_sizes %t.o \
; RUN:   | FileCheck %s --check-prefix=RECORDS

; CHECK: Flags [ ([[FLAGS]])

; Each record starts with an address, which is left to a relocation.
; RECORDS:      '.colossus.modes':
; RECORDS-NEXT: 00000000 01000000 00000000 06000000
; RECORDS-NEXT: 00000000 03000000
; RECORDS:      '.stack_sizes':
; RECORDS-NEXT: 00000000 00000000 00080000 0000c801

define void @worker() {
  ret void
}

define void @supervisor(float) "target-features"="+supervisor" {
  call void @worker()
  ret void
}

define void @both() "target-features"="+both" {
  %local = alloca [49 x i32]
  store volatile i32 0, ptr %local
  ret void
}
