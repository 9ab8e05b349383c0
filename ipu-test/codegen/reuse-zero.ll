; An exit that has found a value to be zero does not make another zero.
; RUN: %llc < %s | FileCheck %s

; CHECK-LABEL: skip_spaces:
; CHECK-NOT: mov $m{{[0-9]}}, $m15
; CHECK: br $m10
define i32 @skip_spaces(ptr %text) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %text, %entry ], [ %next, %more ]
  %c = load i32, ptr %p
  %end = icmp eq i32 %c, 0
  br i1 %end, label %exit, label %more
more:
  %next = getelementptr i32, ptr %p, i32 1
  %space = icmp eq i32 %c, 32
  br i1 %space, label %loop, label %exit
exit:
  %found = phi i32 [ 0, %loop ], [ %c, %more ]
  ret i32 %found
}

; CHECK-LABEL: other_edge:
; CHECK: mov $m{{[0-9]}}, $m15
define i32 @other_edge(ptr %p) {
entry:
  %c = load i32, ptr %p
  %end = icmp eq i32 %c, 0
  br i1 %end, label %more, label %exit
more:
  %d = load volatile i32, ptr %p
  br label %exit
exit:
  %found = phi i32 [ 0, %entry ], [ %d, %more ]
  ret i32 %found
}
