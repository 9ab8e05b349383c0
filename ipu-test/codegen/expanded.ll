; The operations that are rewritten as IR give the results that IR defines.
; RUN: clang -march=ipu21 -w %s -o %t.elf && ipu-run %t.elf | FileCheck %s
; RUN: clang -march=ipu21 -w -msupervisor %s -o %t.elf && ipu-run %t.elf | FileCheck %s

@format = constant [13 x i8] c"%g %g %g %g\0A\00"
declare i32 @printf(ptr, ...)

define void @show(<4 x half> %lanes) {
  %wide = fpext <4 x half> %lanes to <4 x double>
  call i32 (ptr, ...) @printf(ptr @format, <4 x double> %wide)
  ret void
}

define void @extremes(<4 x half> %a, <4 x half> %b) {
  ; CHECK: -0 -0 1 nan
  %least = call <4 x half> @llvm.minimum(<4 x half> %a, <4 x half> %b)
  call void @show(<4 x half> %least)
  ; CHECK-NEXT: {{^}}0 0 12 nan
  %most = call <4 x half> @llvm.maximum(<4 x half> %a, <4 x half> %b)
  call void @show(<4 x half> %most)
  ret void
}

define void @parts(<4 x half> %a) {
  %parts = call {<4 x half>, <4 x i32>} @llvm.frexp(<4 x half> %a)
  ; CHECK-NEXT: 0.625 -0.875 0.5 0.75
  %fractions = extractvalue {<4 x half>, <4 x i32>} %parts, 0
  call void @show(<4 x half> %fractions)
  ; CHECK-NEXT: 2 2 -1 4
  %exponents = extractvalue {<4 x half>, <4 x i32>} %parts, 1
  %shown = sitofp <4 x i32> %exponents to <4 x half>
  call void @show(<4 x half> %shown)
  ; CHECK-NEXT: 2 -4 0 12
  %rounded = call <4 x i32> @llvm.lrint(<4 x half> %a)
  %whole = sitofp <4 x i32> %rounded to <4 x half>
  call void @show(<4 x half> %whole)
  ret void
}

define void @variadic(...) {
  %list = alloca ptr
  call void @llvm.va_start(ptr %list)
  %first = va_arg ptr %list, half
  %wide = va_arg ptr %list, double
  %last = va_arg ptr %list, float
  ; CHECK-NEXT: -3 -3 1 2
  %a = call half @llvm.copysign(half 3.0, half %first)
  %b = insertelement <4 x half> <half 0.0, half -3.0, half 0.0, half 0.0>, half %a, i32 0
  %third = fptrunc double %wide to half
  %c = insertelement <4 x half> %b, half %third, i32 2
  %fourth = fptrunc float %last to half
  %d = insertelement <4 x half> %c, half %fourth, i32 3
  call void @show(<4 x half> %d)
  ret void
}

define i32 @main() {
  call void @extremes(<4 x half> <half 0.0, half -0.0, half 12.0, half 1.0>,
                      <4 x half> <half -0.0, half 0.0, half 1.0, half 0xH7E00>)
  call void @parts(<4 x half> <half 2.5, half -3.5, half 0.25, half 12.0>)
  call void (...) @variadic(half -1.0, double 1.0, float 2.0)
  ret i32 0
}
