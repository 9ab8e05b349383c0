; What only IR can ask for.
; RUN: not %llc %s -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=error

; CHECK: error: {{.*}} two_modes {{.*}} only one of the modes
define void @two_modes() "target-features"="+worker,+supervisor" {
  ret void
}

; CHECK: error: {{.*}} with_argument {{.*}} a vertex entry takes no arguments
define preserve_allcc void @with_argument(i32) {
  ret void
}

; CHECK: error: {{.*}} float_status {{.*}} a vertex entry returns void or an integer
define preserve_allcc float @float_status() {
  ret float 1.0
}

; CHECK: error: {{.*}} on_supervisor {{.*}} a vertex entry must be worker code
define preserve_allcc void @on_supervisor() "target-features"="+supervisor" {
  ret void
}

; CHECK: error: {{.*}} calls_vertex {{.*}} a vertex entry cannot be called
define void @calls_vertex(ptr %vertex) {
  call preserve_allcc void %vertex()
  ret void
}

@local = external thread_local global i32

; CHECK: error: {{.*}} thread {{.*}} thread-local storage is not supported
define ptr @thread() {
  ret ptr @local
}

; CHECK: error: {{.*}} quad {{.*}} types of a tile are half, float and double
define fp128 @quad(fp128 %a, bfloat, x86_fp80, ppc_fp128) {
  ret fp128 %a
}

; CHECK: error: {{.*}} fixed {{.*}} fixed-point division must be of at most 32 bits
define i128 @fixed(i128 %a, i128 %b) {
  %quotient = call i128 @llvm.udiv.fix(i128 %a, i128 %b, i32 64)
  ret i128 %quotient
}

; CHECK: error: {{.*}} foreign {{.*}} this intrinsic belongs to another target
define void @foreign() {
  call void @llvm.x86.sse2.pause()
  ret void
}

declare i32 @personality(...)

; CHECK: error: {{.*}} catches {{.*}} exceptions are not supported
define void @catches(ptr %function) personality ptr @personality {
  invoke void %function() to label %done unwind label %caught
caught:
  landingpad {ptr, i32} cleanup
  br label %done
done:
  ret void
}
