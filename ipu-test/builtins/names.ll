; A call is known by its name only if its types are exactly right.
; RUN: clang -Wno-override-module -S -emit-llvm %s -o - | FileCheck %s

; CHECK-LABEL: @right(
; CHECK: load <4 x half>, ptr {{.*}} align 8
; CHECK: getelementptr <4 x half>, ptr {{.*}} i32 -1
; CHECK: call nnan <4 x half> @llvm.exp.v4f16
define <4 x half> @right(ptr %p) {
  %x = call <4 x half> @ipu_half4_load_postinc(ptr %p, i32 -1)
  %y = call nnan <4 x half> @half4_exp(<4 x half> %x)
  ret <4 x half> %y
}

; CHECK-LABEL: @wrong(
; CHECK-NEXT: @ipu_float_load_postinc
; CHECK-NEXT: @ipu_short_store_postinc
; CHECK-NEXT: @ipu_float4_load_postinc
; CHECK-NEXT: @half2_exp
; CHECK-NEXT: @half_pow
; CHECK-NEXT: @half_sqrt
; CHECK-NEXT: @rsqrtf
define void @wrong(ptr %p) {
  call i32 @ipu_float_load_postinc(ptr %p, i32 1)
  call void @ipu_short_store_postinc(ptr %p, i16 0, i32 1)
  call <4 x float> @ipu_float4_load_postinc(ptr %p, i32 1)
  call float @half2_exp(float 1.0)
  call half @half_pow(half 1.0)
  call half @half_sqrt(half 1.0) nobuiltin
  call float @rsqrtf(float 1.0)
  ret void
}

; CHECK-LABEL: @strict(
; CHECK-NEXT: @half_sqrt
define void @strict() strictfp {
  call half @half_sqrt(half -1.0) strictfp
  ret void
}

define float @rsqrtf(float %x) {
  ret float %x
}

declare <4 x half> @ipu_half4_load_postinc(ptr, i32)
declare i32 @ipu_float_load_postinc(ptr, i32)
declare void @ipu_short_store_postinc(ptr, i16, i32)
declare <4 x float> @ipu_float4_load_postinc(ptr, i32)
declare <4 x half> @half4_exp(<4 x half>)
declare float @half2_exp(float)
declare half @half_pow(half)
declare half @half_sqrt(half)
