; RUN: %llc < %s | FileCheck %s

declare void @words(i32, i32, i32, i64, i16, <2 x i32>)
declare void @variadic(i32, ...)
declare void @aggregate(ptr byval([2 x i32]))
declare i32 @other()

; There are no tail calls.
; CHECK-LABEL: direct:
; CHECK: call $m10, other
; CHECK: br $m10
define i32 @direct() {
  %result = tail call i32 @other()
  ret i32 %result
}

; CHECK-LABEL: indirect:
; CHECK:      setzi $m10, [[RETURN:.Ltmp[0-9]+]]
; CHECK-NEXT: br $m0
; CHECK-NEXT: [[RETURN]]:
define void @indirect(ptr %function) {
  call void %function()
  ret void
}

; CHECK-LABEL: stack_arguments:
; CHECK:     add $m11, $m11, -24
; CHECK-DAG: mov $m3, $m0
; CHECK-DAG: st32 $m1, $m11, $m15, 0
; CHECK-DAG: st32 $m15, $m11, $m15, 1
; CHECK-DAG: st32 $m2, $m11, $m15, 2
; CHECK-DAG: st32 $m3, $m11, $m15, 3
; CHECK:     call $m10, words
define void @stack_arguments(i64 %wide, <2 x i32> %pair) {
  call void @words(i32 poison, i32 poison, i32 poison, i64 %wide, i16 zeroext 0,
                   <2 x i32> %pair)
  ret void
}

; Variadic slots are words, and nothing is realigned.
; CHECK-LABEL: variadic_arguments:
; CHECK-DAG: st32 $m0, $m11, $m15, 0
; CHECK-DAG: st32 $m1, $m11, $m15, 1
; CHECK-DAG: st32 $m2, $m11, $m15, 2
; CHECK-DAG: st32 $a0, $m11, $m15, 3
; CHECK-DAG: st32 $a1, $m11, $m15, 4
; CHECK:     call $m10, variadic
define void @variadic_arguments(i32 %named, double %real, <2 x float> %pair) {
  call void (i32, ...) @variadic(i32 %named, double %real, <2 x float> %pair)
  ret void
}

; CHECK-LABEL: copied_aggregate:
; CHECK-DAG: st32 {{\$m[0-9]}}, $m11, $m15, 1
; CHECK-DAG: st32 {{\$m[0-9]}}, $m11, $m15, 2
; CHECK-DAG: add $m0, $m11, 4
; CHECK:     call $m10, aggregate
define void @copied_aggregate(ptr %original) {
  call void @aggregate(ptr byval([2 x i32]) align 4 %original)
  ret void
}

; CHECK-LABEL: kept_across_call:
; CHECK-DAG: mov [[MAIN:\$m[789]]], $m0
; CHECK-DAG: mov [[AUX:\$a[67]]], $a0
; CHECK:     call $m10, other
; CHECK:     st32 [[AUX]], [[MAIN]], $m15, 0
define void @kept_across_call(ptr %to, float %value) {
  call i32 @other()
  store float %value, ptr %to
  ret void
}

; The return address of a call that never returns stays in its function.
; CHECK-LABEL: never_returns:
; CHECK:      call $m10, other
; CHECK-NEXT: [[AGAIN:.Ltmp[0-9]+]]:
; CHECK-NEXT: trap 0
; CHECK-NEXT: bri [[AGAIN]]
define void @never_returns() {
  call i32 @other() noreturn
  unreachable
}
