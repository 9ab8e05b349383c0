; Where a function finds its arguments and leaves its results.
; RUN: %llc -mcpu=ipu1 < %s | FileCheck %s
; RUN: %llc -mcpu=ipu2 < %s | FileCheck %s
; RUN: %llc -mcpu=ipu21 < %s | FileCheck %s

; CHECK-LABEL: fourth_word:
; CHECK: mov $m0, $m3
; CHECK-NEXT: br $m10
define i32 @fourth_word(i8 %a, ptr %b, <2 x i16> %c, i32 %d) {
  ret i32 %d
}

; CHECK-LABEL: sixth_word:
; CHECK: ld32 $m0, $m11, $m15, 1
define i32 @sixth_word(i32, i32, i32, i32, i8 %fifth, i32 %sixth) {
  ret i32 %sixth
}

; The two files fill independently.
; CHECK-LABEL: sixth_float:
; CHECK: mov $a0, $a5
define float @sixth_float(i32, float, half, i32, <2 x half>, float, float, float %x) {
  ret float %x
}

; CHECK-LABEL: eighth_float:
; CHECK: ldb16 $a0, $m11, $m15, 2
define half @eighth_float([6 x float], half %seventh, half %eighth) {
  ret half %eighth
}

; A 64-bit scalar needs no even register, and can straddle $m3 and the stack.
; CHECK-LABEL: odd_long_long:
; CHECK: mov $m0, $m1
; CHECK: mov $m1, $m2
define i64 @odd_long_long(i32, i64 %x) {
  ret i64 %x
}

; CHECK-LABEL: straddling_double:
; CHECK-DAG: mov $m0, $m3
; CHECK-DAG: ld32 $m1, $m11, $m15, 0
define double @straddling_double(i32, i32, i32, double %x) {
  ret double %x
}

; A vector takes an even pair, and a later word takes the register it skipped.
; CHECK-LABEL: main_pair:
; CHECK-DAG: mov $m0, $m2
; CHECK-DAG: mov $m1, $m3
define <2 x i32> @main_pair(i32, <2 x i32> %x) {
  ret <2 x i32> %x
}

; CHECK-LABEL: skipped_main:
; CHECK: mov $m0, $m1
define i32 @skipped_main(i32, <4 x i16>, i32 %x) {
  ret i32 %x
}

; CHECK-LABEL: aux_pair:
; CHECK: mov $a0:1, $a4:5
define <4 x half> @aux_pair(float, <2 x float>, <4 x half> %x) {
  ret <4 x half> %x
}

; CHECK-LABEL: skipped_aux:
; CHECK: mov $a0, $a1
define float @skipped_aux(float, <2 x float>, float %x) {
  ret float %x
}

; On the stack it is aligned to 8.
; CHECK-LABEL: pair_on_stack:
; CHECK: ld64 $a0:1, $m11, $m15, 1
define <2 x float> @pair_on_stack([7 x float], <2 x float> %x) {
  ret <2 x float> %x
}

; CHECK-LABEL: two_pairs:
; CHECK: mov $a0:1, $a2:3
; CHECK: mov $a2:3, $a4:5
define <4 x float> @two_pairs(<2 x float>, <4 x float> %x) {
  ret <4 x float> %x
}

; The side that produces a narrow integer extends it.
; CHECK-LABEL: extended_argument:
; CHECK-NOT: $m0
; CHECK: br $m10
define i32 @extended_argument(i8 signext %x) {
  %wide = sext i8 %x to i32
  ret i32 %wide
}

; CHECK-LABEL: extended_result:
; CHECK: and $m0, $m0, 255
define zeroext i8 @extended_result(i32 %x) {
  %narrow = trunc i32 %x to i8
  ret i8 %narrow
}

; CHECK-LABEL: many_results:
; CHECK-DAG: setzi $m3, 4
; CHECK-DAG: or $a5, $a15, 1065353216
define {[3 x i32], i32, [5 x float], float} @many_results() {
  ret {[3 x i32], i32, [5 x float], float}
      {[3 x i32] poison, i32 4, [5 x float] poison, float 1.0}
}

; CHECK-LABEL: too_many_results:
; CHECK: st32 $m1, $m0, $m15, 4
define [5 x i32] @too_many_results(i32 %x) {
  %result = insertvalue [5 x i32] poison, i32 %x, 4
  ret [5 x i32] %result
}

; Even the named arguments of a variadic function are on the stack.
; CHECK-LABEL: variadic:
; CHECK-DAG: ld32 $a0, $m11, $m15, 1
; CHECK-DAG: ld32 [[LIST:\$m[0-9]]], $m11, $m15, 0
; CHECK-DAG: add [[REST:\$m[0-9]]], $m11, 8
; CHECK-DAG: st32 [[REST]], [[LIST]], $m15, 0
define float @variadic(ptr %list, float %named, ...) {
  call void @llvm.va_start(ptr %list)
  ret float %named
}

; Outside worker mode, floats are bit patterns in main registers.
; CHECK-LABEL: supervisor_float:
; CHECK: mov $m0, $m2
define float @supervisor_float(i32, half, float %x) "target-features"="+supervisor" {
  ret float %x
}

; CHECK-LABEL: both_half:
; CHECK: mov $m0, $m1
define half @both_half(float, half %x) "target-features"="+both" {
  ret half %x
}
