; An atomic access is one plain instruction, and a fence none.
; RUN: %llc < %s | grep -v '^.Ltmp' | FileCheck %s
; RUN: %llc -mattr=+supervisor < %s | grep -v '^.Ltmp' | FileCheck %s

; CHECK-LABEL: word:
; CHECK:      ld32 [[VALUE:\$m[0-9]]], $m1
; CHECK-NEXT: st32 [[VALUE]], $m0
; CHECK-NEXT: br $m10
define void @word(ptr %to, ptr %from) {
  %value = load atomic i32, ptr %from seq_cst, align 4
  store atomic i32 %value, ptr %to seq_cst, align 4
  ret void
}

; CHECK-LABEL: real:
; CHECK:      ld32 [[VALUE:\$m[0-9]]], $m1
; CHECK-NEXT: st32 [[VALUE]], $m0
define void @real(ptr %to, ptr %from) {
  %value = load atomic float, ptr %from acquire, align 4
  store atomic float %value, ptr %to release, align 4
  ret void
}

; CHECK-LABEL: narrow:
; CHECK: ldz8
; CHECK: ldz16
define half @narrow(ptr %p) {
  %byte = load atomic i8, ptr %p acquire, align 1
  %half = load atomic half, ptr %p acquire, align 2
  ret half %half
}

; The first store would be dropped but for the fence.
; CHECK-LABEL: fence:
; CHECK: st32 $m1, $m0
; CHECK: st32 $m2, $m0
define void @fence(ptr %p, i32 %a, i32 %b) {
  store i32 %a, ptr %p
  fence seq_cst
  store i32 %b, ptr %p
  ret void
}
