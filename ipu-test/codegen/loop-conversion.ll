; The marks of a hardware loop become a counter, or the end of an idle loop.
; RUN: %llc -mcpu=ipu21 -stop-after=colossus-loop-conversion < %s \
; RUN:   | FileCheck %s --implicit-check-not='call {{.*}}@llvm.set.loop'
; RUN: %llc -mcpu=ipu21 < %s | FileCheck %s --check-prefix=CODE

; CHECK-LABEL: define void @short(
; CHECK:      %left = phi i32
; CHECK:      %next = call i32 @llvm.loop.decrement.reg.i32(i32 %left, i32 1)
; CHECK-NEXT: %more = icmp ne i32 %next, 0
define void @short(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  store volatile i32 0, ptr %p
  %j = add i32 %i, 1
  %again = icmp ult i32 %j, 65535
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: define void @long(
; CHECK:      %left = phi i32 {{.*}}[ 65536, %entry ]
; CHECK:      %next = add i32 %left, -1
; CHECK-NEXT: %more = icmp ne i32 %next, 0
define void @long(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  store volatile i32 0, ptr %p
  %j = add i32 %i, 1
  %again = icmp ult i32 %j, 65536
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CODE-LABEL: idle:
; CODE-NOT: {{rpt|brn?z|bri}}
; CODE: br $m10
define void @idle(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  %j = add i32 %i, 1
  %again = icmp ne i32 %j, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
