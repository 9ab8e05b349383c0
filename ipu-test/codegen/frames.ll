; Each kind of frame, with the CFI that follows each step.
; RUN: %llc < %s | FileCheck %s

declare void @use(ptr)

; CHECK-LABEL: leaf:
; CHECK-NOT: $m11
; CHECK: br $m10
define void @leaf() {
  ret void
}

; CHECK-LABEL: plain:
; CHECK:      add $m11, $m11, -16
; CHECK-NEXT: .cfi_def_cfa $m11, 16
; CHECK-NEXT: st32 $m10, $m11, $m15, 3
; CHECK-NEXT: .cfi_offset $m10, -4
; CHECK:      call $m10, use
; CHECK-NEXT: ld32 $m10, $m11, $m15, 3
; CHECK-NEXT: .cfi_restore $m10
; CHECK-NEXT: add $m11, $m11, 16
; CHECK-NEXT: .cfi_def_cfa $m11, 0
; CHECK-NEXT: br $m10
define void @plain() {
  %local = alloca [5 x i8]
  call void @use(ptr %local)
  ret void
}

; CHECK-LABEL: saves:
; CHECK: .cfi_offset $m8, -4
; CHECK: .cfi_offset $m9, -8
; CHECK: .cfi_offset $m10, -12
; CHECK: .cfi_offset $m7, -16
; CHECK: .cfi_offset $a6, -20
; CHECK: .cfi_offset $a7, -24
define void @saves() {
  call void asm "", "~{m6},~{m7},~{m8},~{m9},~{m10},~{a5},~{a6},~{a7}"()
  ret void
}

; The frame pointer marks the bottom of the fixed frame.
; CHECK-LABEL: dynamic:
; CHECK:      add $m11, $m11, -8
; CHECK:      .cfi_offset $m9, -4
; CHECK:      mov $m9, $m11
; CHECK-NEXT: .cfi_def_cfa $m9, 8
; CHECK:      call $m10, use
; CHECK-NEXT: mov $m11, $m9
; CHECK-NEXT: .cfi_def_cfa $m11, 8
define void @dynamic(i32 %size) {
  %local = alloca i8, i32 %size
  call void @use(ptr %local)
  ret void
}

; CHECK-LABEL: realigned:
; CHECK:      add $m11, $m11, -16
; CHECK:      .cfi_offset $m8, -8
; CHECK:      add $m8, $m11, 16
; CHECK-NEXT: .cfi_def_cfa $m8, 0
; CHECK:      andc $m11, $m11, 63
; CHECK:      ld32 {{\$m[0-9]}}, $m8, $m15, 0
; CHECK:      add $m11, $m8, -16
; CHECK-NEXT: .cfi_def_cfa $m11, 16
define void @realigned([4 x i32], ptr %on_stack) {
  %local = alloca i8, align 64
  call void @use(ptr %local)
  call void @use(ptr %on_stack)
  ret void
}

; Registers are saved while a store can still reach their slots.
; CHECK-LABEL: large:
; CHECK:      add $m11, $m11, -8
; CHECK:      st32 $m10, $m11, $m15, 1
; CHECK:      setzi $m6, 100000
; CHECK-NEXT: sub $m11, $m11, $m6
; CHECK-NEXT: .cfi_def_cfa $m11, 100008
define void @large() {
  %local = alloca [100000 x i8]
  call void @use(ptr %local)
  ret void
}

; CHECK-LABEL: checked:
; CHECK-NOT:  add $m11
; CHECK:      __worker_stack_max_growth_plus_one
; CHECK:      call $m6, _stackoverflow
; CHECK:      add $m11, $m11, -8
define void @checked() "colossus-stack-check" {
  call void @use(ptr null)
  ret void
}

; A vertex saves nothing, has no caller, and makes a stack only if it needs one.
; CHECK-LABEL: leaf_vertex:
; CHECK:     .cfi_undefined $m10
; CHECK-NOT: $m11
; CHECK:     exitz $m15
define preserve_allcc void @leaf_vertex() {
  call void asm sideeffect "", "~{m7},~{a7}"()
  ret void
}

; CHECK-LABEL: calling_vertex:
; CHECK:      .cfi_def_cfa $m12, 0
; CHECK:      mov $m11, $m12
; CHECK-NOT:  st32
; CHECK:      call $m10, use
; CHECK-NEXT: exitnz $m15
define preserve_allcc i32 @calling_vertex() {
  call void @use(ptr null)
  ret i32 0
}
