; The routines that each mode calls, by the names of the ABI.
; RUN: %llc < %s | FileCheck %s -DS=__ -DF= --check-prefixes=CHECK,WORKER
; RUN: %llc -mattr=+both < %s \
; RUN:   | FileCheck %s -DS=__ -DF=__supervisor_ --check-prefixes=CHECK,SOFT \
; RUN:       --implicit-check-not='$a'
; RUN: %llc -mattr=+supervisor < %s \
; RUN:   | FileCheck %s -DS=__supervisor_ -DF=__supervisor_ \
; RUN:       --check-prefixes=CHECK,SOFT --implicit-check-not='$a'

; CHECK-LABEL: divide:
; CHECK: call $m10, [[S]]divsi3
; CHECK: call $m10, [[S]]udivsi3
; CHECK: call $m10, [[S]]modsi3
; CHECK: call $m10, [[S]]umodsi3
define i32 @divide(i32 %a, i32 %by) {
  %b = sdiv i32 %a, %by
  %c = udiv i32 %b, %by
  %d = srem i32 %c, %by
  %e = urem i32 %d, %by
  ret i32 %e
}

; CHECK-LABEL: wide:
; CHECK-NOT: call
; CHECK: call $m10, __divdi3
define i64 @wide(i64 %a, i64 %by) {
  %b = mul i64 %a, %by
  %c = shl i64 %b, %by
  %d = sdiv i64 %c, %by
  ret i64 %d
}

; CHECK-LABEL: stores:
; CHECK: call $m10, __st8
; CHECK: call $m10, __st16{{$}}
; CHECK: call $m10, [[S]]st16_misaligned
; CHECK: call $m10, [[S]]st32_align1
; CHECK: call $m10, [[S]]st32_align2
define void @stores(ptr %to) {
  store volatile i8 1, ptr %to
  store volatile i16 2, ptr %to, align 2
  store volatile i16 3, ptr %to, align 1
  store volatile i32 4, ptr %to, align 1
  store volatile i32 5, ptr %to, align 2
  ret void
}

; CHECK-LABEL: floats:
; WORKER: f32add $a0, $a0, $a1
; SOFT:   call $m10, __addsf3
; CHECK:  call $m10, [[F]]sinf
; CHECK:  call $m10, [[F]]__extendsfdf2
; CHECK:  call $m10, __muldf3
define double @floats(float %a, float %b) {
  %sum = fadd float %a, %b
  %sine = call float @llvm.sin(float %sum)
  %wide = fpext float %sine to double
  %square = fmul double %wide, %wide
  ret double %square
}

; CHECK-LABEL: halves:
; WORKER: f16v2mul $a0, $a0:BL
; SOFT:   call $m10, __gnu_h2f_ieee
; SOFT:   call $m10, __mulsf3
; SOFT:   call $m10, __gnu_f2h_ieee
define half @halves(half %a) {
  %square = fmul half %a, %a
  ret half %square
}

; Only a function that passes floats in registers has a second name.
declare float @takes_float(float)
declare double @takes_double(double)
declare void @takes_list(float, ...)

; CHECK-LABEL: declared:
; CHECK: call $m10, [[F]]takes_float
; CHECK: call $m10, takes_double
; CHECK: call $m10, takes_list
define void @declared() {
  call float @takes_float(float poison)
  call double @takes_double(double poison)
  call void (float, ...) @takes_list(float poison)
  ret void
}

; CHECK-LABEL: table:
; CHECK-NEXT: .long [[F]]takes_float
@table = constant ptr @takes_float
