; Constants, addresses and conditions are folded into the instructions that use them.
; RUN: %llc < %s | FileCheck %s

; CHECK-LABEL: constants:
; CHECK-DAG: setzi $m0, 1048575
; CHECK-DAG: add $m1, $m15, -32768
; CHECK-DAG: or $m2, $m15, 1048576
; CHECK-DAG: setzi [[LOW:\$m[0-9]]], 1{{$}}
; CHECK-DAG: or $m3, [[LOW]], 3145728
define [4 x i32] @constants() {
  ret [4 x i32] [i32 u0xfffff, i32 -32768, i32 u0x100000, i32 u0x300001]
}

; CHECK-LABEL: immediates:
; CHECK:      add $m0, $m0, 65535
; CHECK-NEXT: andc $m0, $m0, 4095
; CHECK-NEXT: mul $m0, $m0, -11
; CHECK-NEXT: br $m10
define i32 @immediates(i32 %a) {
  %b = add i32 %a, 65535
  %c = and i32 %b, -4096
  %d = mul i32 %c, -11
  ret i32 %d
}

; CHECK-LABEL: addresses:
; CHECK:      ld32 $m0, $m0, $m15, $m1
; CHECK-NEXT: lds16 $m0, $m0, $m1, 4095
; CHECK-NEXT: br $m10
define i32 @addresses(ptr %table, i32 %index) {
  %element = getelementptr ptr, ptr %table, i32 %index
  %base = load ptr, ptr %element
  %record = getelementptr i8, ptr %base, i32 %index
  %field = getelementptr i16, ptr %record, i32 4095
  %value = load i16, ptr %field
  %wide = sext i16 %value to i32
  ret i32 %wide
}

; CHECK-LABEL: sign_test:
; CHECK-NOT: cmp
; CHECK: {{brneg|brpos}} $m0
define void @sign_test(i32 %a, ptr %to) {
  %negative = icmp slt i32 %a, 0
  br i1 %negative, label %store, label %done
store:
  store i32 0, ptr %to
  br label %done
done:
  ret void
}

; A byte that one block loads needs no mask in the next.
; CHECK-LABEL: loaded_byte:
; CHECK-NOT: and
; CHECK: .Lfunc_end
define i32 @loaded_byte(ptr %from, i32 %skip) {
  %byte = load volatile i8, ptr %from
  %skipped = icmp ne i32 %skip, 0
  br i1 %skipped, label %done, label %compare
compare:
  store i32 0, ptr %from
  %same = icmp eq i8 %byte, 7
  %result = select i1 %same, i32 %skip, i32 9
  ret i32 %result
done:
  ret i32 3
}

; The abs instruction gives 0 for the least integer.
; CHECK-LABEL: magnitude:
; CHECK: max $m0
define i32 @magnitude(i32 %a) {
  %result = call i32 @llvm.abs(i32 %a, i1 false)
  ret i32 %result
}

; CHECK-LABEL: by_constant:
; CHECK-NOT: call
; CHECK: br $m10
define i32 @by_constant(i32 %a) {
  %result = sdiv i32 %a, 10
  ret i32 %result
}

; CHECK-LABEL: by_constant_small:
; CHECK: call $m10, __divsi3
define i32 @by_constant_small(i32 %a) minsize {
  %result = sdiv i32 %a, 10
  ret i32 %result
}

; The conversion rounds, where C truncates.
; CHECK-LABEL: truncate:
; CHECK:      f32int $a5, $a0, 3
; CHECK-NEXT: f32toi32 $a5, $a5
; CHECK-NEXT: mov $m0, $a5
define i32 @truncate(float %a) {
  %result = fptosi float %a to i32
  ret i32 %result
}

; CHECK-LABEL: lanes:
; CHECK:      ld64 $a2:3, $m0, $m15, 0
; CHECK-NEXT: {
; CHECK-NEXT: br $m10
; CHECK-NEXT: f16v4mul $a0:1, $a0:1, $a2:3
define <4 x half> @lanes(<4 x half> %a, ptr %from) {
  %b = load <4 x half>, ptr %from, align 8
  %result = fmul <4 x half> %a, %b
  ret <4 x half> %result
}

; Arithmetic would turn an infinite half into NaN.
; CHECK-LABEL: negate:
; CHECK-NOT: f16v2
; CHECK: br $m10
define <2 x half> @negate(<2 x half> %a) {
  %result = fneg <2 x half> %a
  ret <2 x half> %result
}

; CHECK-LABEL: switch_table:
; CHECK:      setzi [[TABLE:\$m[0-9]]], .LJTI
; CHECK-NEXT: ld32 [[TARGET:\$m[0-9]]], [[TABLE]], $m15, $m0
; CHECK:      br [[TARGET]]
; CHECK-COUNT-4: .long .LBB
define i32 @switch_table(i32 %a) {
  switch i32 %a, label %other [i32 0, label %zero  i32 1, label %one
                               i32 2, label %two   i32 3, label %three]
zero:
  ret i32 7
one:
  ret i32 3
two:
  ret i32 9
three:
  ret i32 1
other:
  ret i32 5
}
