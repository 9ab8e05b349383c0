; The load/store vectorizer joins neighbours, if the joint access is aligned.
; RUN: %llc < %s | FileCheck %s
; RUN: %llc -O0 < %s | FileCheck %s --check-prefix=PLAIN
; PLAIN-NOT: {{ld64|st64}}

; CHECK-LABEL: floats:
; CHECK: ld64
; CHECK-NOT: {{ld32|st32}}
; CHECK: st64
define void @floats(ptr %to, ptr %from) {
  %from1 = getelementptr float, ptr %from, i32 1
  %to1 = getelementptr float, ptr %to, i32 1
  %a = load float, ptr %from, align 8
  %b = load float, ptr %from1
  %c = fdiv float %a, %b
  store float %c, ptr %to, align 8
  store float %b, ptr %to1
  ret void
}

; CHECK-LABEL: halves:
; CHECK-NOT: call
; CHECK: st32 $a
; CHECK-NOT: call
define void @halves(ptr %to, half %a, half %b) {
  %to1 = getelementptr half, ptr %to, i32 1
  store half %a, ptr %to, align 4
  store half %b, ptr %to1
  ret void
}

; CHECK-LABEL: shorts:
; CHECK-NOT: call
; CHECK: st32 $m
; CHECK-NOT: call
define void @shorts(ptr %to, i16 %a, i16 %b) "target-features"="+supervisor" {
  %to1 = getelementptr i16, ptr %to, i32 1
  store i16 %a, ptr %to, align 4
  store i16 %b, ptr %to1
  ret void
}

; CHECK-LABEL: unaligned:
; CHECK-COUNT-2: ld32 $a
define float @unaligned(ptr %from) {
  %from1 = getelementptr float, ptr %from, i32 1
  %a = load float, ptr %from
  %b = load float, ptr %from1
  %c = fdiv float %a, %b
  ret float %c
}

; CHECK-LABEL: store_between:
; CHECK: ld32 $a
; CHECK: st32
; CHECK: ld32 $a
define float @store_between(ptr %from, ptr %other) {
  %from1 = getelementptr float, ptr %from, i32 1
  %a = load float, ptr %from, align 8
  store i32 0, ptr %other
  %b = load float, ptr %from1
  %c = fdiv float %a, %b
  ret float %c
}

; CHECK-LABEL: volatile:
; CHECK-COUNT-2: ld32 $a
define float @volatile(ptr %from) {
  %from1 = getelementptr float, ptr %from, i32 1
  %a = load volatile float, ptr %from, align 8
  %b = load volatile float, ptr %from1
  %c = fdiv float %a, %b
  ret float %c
}
